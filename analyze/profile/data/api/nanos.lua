-- The rest of nanos world's API, as of August 2026. A static class also lists the names that it has had since 2022, and
-- a function is loose if its parameters have changed since then.

---@class Actor: Entity global exact
---@field AddActorTag|RemoveActorTag fun(self, tag: string)
---@field AddAngularImpulse fun(self, angular_impulse: Spin, velocity_change?: boolean)
---@field AddImpulse fun(self, impulse: Vector world, velocity_change?: boolean) does=impulse(impulse)
---@field AttachTo fun(self, other: Actor, attachment_rule?: number, bone_name?: string, lifespan_when_detached?: number, use_absolute_rotation?: boolean): boolean
---@field Detach fun(self)
---@field GetActorTags|GetBounds fun(self): table?
---@field GetAngularForce|GetForce|GetScale fun(self): Vector
---@field GetAngularVelocity|GetCollision|GetDistanceFromCamera|GetMass|GetScreenPercentage fun(self): number
---@field GetAttachedEntities fun(self, recursively?: boolean): Actor[]?
---@field GetAttachedTo fun(self): Actor?
---@field GetDimension fun(self): integer
---@field GetLocation fun(self): Vector world point
---@field GetNetworkAuthority fun(self): Player?
---@field GetRelativeLocation fun(self): Vector local point
---@field GetRelativeRotation fun(self): Attitude local
---@field GetRotation fun(self): Attitude world
---@field GetSocketTransform fun(self, socket_name: string): {Location: Vector world point, Rotation: Attitude world}
---@field GetVelocity fun(self): Vector world
---@field HasNetworkAuthority|IsGravityEnabled|IsInWater|IsNetworkDistributed|IsVisible fun(self): boolean
---@field WasRecentlyRendered fun(self): boolean
---@field RotateTo fun(self, rotation: Rotator world, time: number, exp?: number)
---@field SetAngularForce fun(self, angular_force: Vector)
---@field SetCastShadow fun(self, cast_shadow?: boolean)
---@field SetCollision fun(self, collision_type: number)
---@field SetDimension fun(self, dimension: number)
---@field SetDistanceOptimizationMultiplier fun(self, multiplier: number)
---@field SetForce fun(self, force: Vector, is_local?: boolean)
---@field SetGravityEnabled fun(self, gravity_enabled?: boolean)
---@field SetHighlightEnabled|SetOutlineEnabled fun(self, is_enabled?: boolean, index?: number)
---@field SetLifeSpan fun(self, seconds: number)
---@field SetLocation fun(self, location: Vector world point)
---@field SetNetworkAuthority fun(self, player?: Player)
---@field SetNetworkAuthorityAutoDistributed fun(self, auto_distribute?: boolean)
---@field SetRelativeLocation fun(self, relative_location: Vector local point)
---@field SetRelativeRotation fun(self, relative_rotation: Rotator local)
---@field SetRenderCullDistance fun(self, max_distance: number)
---@field SetRotation fun(self, rotation: Rotator world)
---@field SetScale fun(self, scale: Vector)
---@field SetVisibility fun(self, is_visible?: boolean)
---@field TranslateTo fun(self, location: Vector world point, time: number, exp?: number)

---@class Assets global complete
---@field GetAnimations|GetBlueprints|GetMaps|GetMaterials|GetOthers|GetParticles|GetSkeletalMeshes fun(asset_pack_path: string): table?
---@field GetSounds|GetStaticMeshes fun(asset_pack_path: string): table?
---@field GetAssetPacks fun(): table? loose
---@field GetAssetPath fun(asset: string, asset_type: number): string?
---@field Precache fun(asset_path: string, asset_type: number)

---@class Billboard: Paintable global exact
---@call fun(location?: Vector world point, material_asset: string, size?: Vector2D, size_in_screen_space?: boolean): Billboard

---@class Blueprint: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, blueprint_asset: string, collision_type?: number): Blueprint
---@field BindBlueprintEventDispatcher fun(self, dispatcher_name: string, callback: function): function?
---@field CallBlueprintEvent fun(self, event_name: string, ...)
---@field GetBlueprintPropertyValue fun(self, property_name: string)
---@field SetBlueprintPropertyValue fun(self, property_name: string, value?)
---@field UnbindBlueprintEventDispatcher fun(self, dispatcher_name: string, callback?: function)

---@class Cable: Paintable global exact
---@call fun(location?: Vector world point, enable_visuals?: boolean, spawn_mode?: number): Cable
---@field AttachEndTo fun(self, other: Actor, relative_location?: Vector, bone_name?: string, constraint_offset?: Vector): boolean
---@field AttachStartTo fun(self, other: Actor, relative_location?: Vector, bone_name?: string): boolean
---@field DetachEnd|DetachStart fun(self)
---@field GetAttachedEndTo|GetAttachedStartTo fun(self): Actor?
---@field SetAngularLimits fun(self, swing_1_motion: number, swing_2_motion: number, twist_motion: number, swing_1_limit?: degrees bounded, swing_2_limit?: degrees bounded, twist_limit?: degrees bounded)
---@field SetAngularMotorSLERPOrientationSettings fun(self, enable_drive_slerp?: boolean, strength?: number, target?: Rotator)
---@field SetAngularMotorSLERPVelocitySettings fun(self, enable_drive_slerp?: boolean, strength?: number, target?: Vector)
---@field SetAngularMotorTwistAndSwingOrientationSettings fun(self, enable_drive_twist?: boolean, enable_drive_swing?: boolean, strength?: number, target?: Rotator)
---@field SetAngularMotorTwistAndSwingVelocitySettings fun(self, enable_drive_twist?: boolean, enable_drive_swing?: boolean, strength?: number, target?: Vector)
---@field SetCableSettings fun(self, length: number, num_segments?: number, solver_iterations?: number, enable_stiffness?: boolean)
---@field SetForces fun(self, force: Vector, gravity_scale?: number)
---@field SetLinearLimits fun(self, x_motion: number, y_motion: number, z_motion: number, limit?: number, restitution?: number, use_soft_constraint?: boolean, stiffness?: number, damping?: number)
---@field SetLinearMotorPositionSettings|SetLinearMotorVelocitySettings fun(self, enable_drive_x?: boolean, enable_drive_y?: boolean, enable_drive_z?: boolean, strength?: number, target?: Vector)
---@field SetPhysicsConstraintSettings fun(self, disable_collision?: boolean)
---@field SetRenderingSettings fun(self, width: number, num_sides: number, tile_material: number)

---@class Canvas global exact
---@call fun(is_visible?: boolean, clear_color?: Color, auto_repaint_rate?: number, should_clear_before_update?: boolean, auto_resize?: boolean, width?: number, height?: number, screen_position?: Vector2D): Canvas
---@field Clear fun(self, clear_color: Color)
---@field DrawBox fun(self, screen_position: Vector2D, screen_size: Vector2D, thickness: number, render_color?: Color, blend_mode?: number)
---@field DrawLine fun(self, screen_position_a: Vector2D, screen_position_b: Vector2D, thickness: number, render_color: Color, blend_mode?: number)
---@field DrawMaterial fun(self, material_path: string, screen_position: Vector2D, screen_size: Vector2D, coordinate_position: Vector2D, coordinate_size?: Vector2D, rotation?: degrees, pivot_point?: Vector2D, blend_mode?: number)
---@field DrawMaterialFromSceneCapture fun(self, scenecapture_entity: SceneCapture, screen_position: Vector2D, screen_size: Vector2D, coordinate_position: Vector2D, coordinate_size?: Vector2D, rotation?: degrees, pivot_point?: Vector2D, blend_mode?: number)
---@field DrawMaterialFromWebUI fun(self, webui_entity: WebUI, screen_position: Vector2D, screen_size: Vector2D, coordinate_position: Vector2D, coordinate_size?: Vector2D, rotation?: degrees, pivot_point?: Vector2D, blend_mode?: number)
---@field DrawPolygon fun(self, texture_path: string, screen_position: Vector2D, radius?: Vector2D, number_of_sides?: number, render_color?: Color, blend_mode?: number)
---@field DrawRect fun(self, texture_path: string, screen_position: Vector2D, screen_size: Vector2D, render_color?: Color, blend_mode?: number)
---@field DrawText fun(self, text: string, screen_position: Vector2D, font_type?: number, font_size?: number, text_color?: Color, kerning?: number, center_x?: boolean, center_y?: boolean, shadow_color?: Color, shadow_offset?: Vector2D, outlined?: boolean, outline_color?: Color)
---@field DrawTexture fun(self, texture_path: string, screen_position: Vector2D, screen_size: Vector2D, coordinate_position: Vector2D, coordinate_size?: Vector2D, render_color?: Color, blend_mode?: number, rotation?: degrees, pivot_point?: Vector2D)
---@field GetSize fun(self): Vector2D
---@field Repaint fun(self)
---@field Resize fun(self, width: number, height: number)
---@field SetAutoRepaintRate fun(self, auto_repaint_rate?: boolean)
---@field SetAutoResize fun(self, auto_resize?: boolean)
---@field SetScreenPosition fun(self, screen_position: Vector2D)
---@field SetVisibility fun(self, visible?: boolean)

---@class Character: Pawn global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, skeletal_mesh_asset: string, collision_type?: number, gravity_enabled?: boolean, max_health?: number, death_sound?: string, pain_sound?: string, spawn_mode?: number): Character
---@field ClearMorphTargets|Drop|LeaveVehicle|ResetPhysicalAnimationSettings|UnGrabProp fun(self)
---@field EnterVehicle fun(self, vehicle: Vehicle, seat?: number)
---@field GetAllMorphTargetNames fun(self): table?
---@field GetCameraMode|GetFallingMode|GetGaitMode|GetSpeedMultiplier|GetStanceMode|GetSwimmingMode fun(self): number
---@field GetViewMode|GetWeaponAimMode fun(self): number
---@field GetCanAim|GetCanDrop|GetCanGrabProps|GetCanPickupPickables|GetCanPunch|GetCanSprint fun(self): boolean
---@field GetCanUsePickables|IsInputEnabled|IsInRagdollMode|IsInvulnerable fun(self): boolean
---@field GetFallDamageTaken|GetImpactDamageTaken|GetJumpZVelocity|GetPunchDamage|GetTeam fun(self): integer
---@field GetVehicleSeat fun(self): integer
---@field GetGrabbedProp fun(self): Prop?
---@field GetMorphTarget fun(self, name: string): number
---@field GetPicked fun(self): Pickable?
---@field GetVehicle fun(self): Vehicle?
---@field GrabProp fun(self, prop: Prop)
---@field LookAt fun(self, location: Vector world point)
---@field PickUp fun(self, pickable: Pickable)
---@field PlayAnimation fun(self, animation_path: string, slot_type?: number, loop_indefinitely?: boolean, blend_in_time?: number, blend_out_time?: number, play_rate?: number, stop_all_montages?: boolean)
---@field SetAccelerationSettings fun(self, walking?: number, parachuting?: number, skydiving?: number, falling?: number, swimming?: number, swimming_surface?: number, flying?: number)
---@field SetAirControl fun(self, air_control?: number, boost_multiplier?: number, boost_velocity_threshold?: number)
---@field SetAnimationIdleWalkRunCrouching|SetAnimationIdleWalkRunStanding fun(self, blend_space_path: string, enable_turn_in_place?: boolean) loose
---@field SetAnimationIdleWalkRunProning fun(self, blend_space_path: string) loose
---@field SetAnimationsTransitionCrouchingProning fun(self, crouching_to_proning: string, proning_to_crouching: string) loose
---@field SetAnimationsTransitionStandingCrouching fun(self, standing_to_crouching: string, crouching_to_standing: string) loose
---@field SetCameraMode fun(self, camera_mode: number)
---@field SetCanAim fun(self, can_aim?: boolean)
---@field SetCanDeployParachute fun(self, can_deploy_parachute?: boolean)
---@field SetCanDive fun(self, can_dive?: boolean)
---@field SetCanDrop fun(self, can_drop?: boolean)
---@field SetCanGrabProps fun(self, can_grab_props?: boolean)
---@field SetCanPickupPickables fun(self, can_pickup?: boolean)
---@field SetCanPunch fun(self, can_punch?: boolean)
---@field SetCanSprint fun(self, can_sprint?: boolean)
---@field SetCanUsePickables fun(self, can_use?: boolean)
---@field SetDeathSound|SetPainSound fun(self, sound_asset: string)
---@field SetFallDamageTaken|SetRadialDamageToRagdoll fun(self, damage: number)
---@field SetFootstepVolumeMultiplier fun(self, volume_multiplier: number)
---@field SetFOVMultiplier fun(self, multiplier: number)
---@field SetGaitMode fun(self, gait_mode: number)
---@field SetHighFallingTime|SetRagdollStandUpCooldown fun(self, time: number)
---@field SetImpactDamageTaken fun(self, impact_damage: number)
---@field SetInputEnabled|SetRagdollOnHitEnabled fun(self, is_enabled?: boolean)
---@field SetInvulnerable fun(self, is_invulnerable?: boolean)
---@field SetMesh fun(self, skeletal_mesh_asset: string)
---@field SetMorphTarget fun(self, name: string, value: number)
---@field SetParachuteTexture fun(self, texture: string)
---@field SetPhysicalAnimationSettings fun(self, bone: string, include_self?: boolean, is_local_simulation?: boolean, orientation_strength?: number, angular_velocity_strength?: number, position_strength?: number, velocity_strength?: number, max_linear_force?: number, max_angular_force?: number) loose
---@field SetPhysicsAsset fun(self, physics_asset?)
---@field SetPunchDamage fun(self, punch_damage: number)
---@field SetRagdollMode fun(self, ragdoll_enabled?: boolean)
---@field SetSimulatePhysics fun(self, simulate_physics?: boolean)
---@field SetSpeedMultiplier fun(self, speed_multiplier: number)
---@field SetStanceMode fun(self, stance_mode: number)
---@field SetTeam fun(self, team: number)
---@field SetViewMode fun(self, view_mode: number)
---@field SetWeaponAimMode fun(self, aim_mode: number)

---@class CharacterSimple: Pawn global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, mesh: string, custom_animation_blueprint?: string, collision_type?: number, gravity_enabled?: boolean, spawn_mode?: number): CharacterSimple
---@field BindAnimationBlueprintEventDispatcher fun(self, dispatcher_name: string, callback: function): function?
---@field CallAnimationBlueprintEvent fun(self, event_name: string, ...)
---@field GetAnimationBlueprintPropertyValue fun(self, property_name: string)
---@field IsCrouching fun(self): boolean
---@field PlayAnimation fun(self, animation_path: string, slot_name?: string, loop_indefinitely?: boolean, blend_in_time?: number, blend_out_time?: number, play_rate?: number, stop_all_montages?: boolean) loose
---@field SetAirControl fun(self, air_control?: number, boost_multiplier?: number, boost_velocity_threshold?: number)
---@field SetAnimationBlueprint fun(self, custom_animation_blueprint: string)
---@field SetAnimationBlueprintPropertyValue fun(self, property_name: string, value?)
---@field SetCrouching fun(self, is_crouching?: boolean)
---@field SetMaxAcceleration fun(self, acceleration: number)
---@field SetMesh fun(self, mesh_asset: string) loose
---@field SetPawnSettings fun(self, use_controller_rotation_pitch?: boolean, use_controller_rotation_yaw?: boolean, use_controller_rotation_roll?: boolean)
---@field SetPhysicsAsset fun(self, physics_asset?)
---@field SetRotationSettings fun(self, rotation_rate: Rotator, use_controller_desired_rotation?: boolean, orient_rotation_to_movement?: boolean)
---@field SetSpeedSettings fun(self, max_walk_speed?: number, max_walk_speed_crouched?: number, max_fly_speed?: number)
---@field SetSpringArmSettings fun(self, relative_location?: Vector, target_arm_length?: number, socket_offset?: Vector, enable_camera_lag?: boolean, camera_lag_speed?: number, camera_lag_max_distance?: number)
---@field UnbindAnimationBlueprintEventDispatcher fun(self, dispatcher_name: string, callback?: function)

---@class Chat global complete
---@field AddMessage|BroadcastMessage fun(message: string)
---@field Clear fun()
---@field SendMessage fun(player: Player, message: string)
---@field SetConfiguration fun(screen_location?: Vector2D, size?: Vector2D, anchors_min?: Vector2D, anchors_max?: Vector2D, alignment?: Vector2D, justify?: boolean, show_scrollbar?: boolean)
---@field SetVisibility fun(is_visible?: boolean)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unsubscribe fun(event_name: string, callback?: function)

---@class Client global complete
---@field CopyToClipboard|SetEscapeMenuText fun(text: string)
---@field Disconnect fun()
---@field GetActorsInRadius fun(location: Vector, radius: number, only_classes?: table): Actor[]?
---@field GetAllValuesKeys fun(): table?
---@field GetConnectedServerIP|GetLanguage|GetMap fun(): string?
---@field GetEntityByID fun(entity_id: number): Entity?
---@field GetFrameTime|GetNearClipPlane fun(): number
---@field GetLocalPlayer fun(): Player?
---@field GetLogLevel fun(): integer
---@field GetPackages fun(package_type_filter?: number): table?
---@field GetTime fun(): number clock
---@field GetValue fun(key: string, fallback?)
---@field IsPackageLoaded fun(package_name: string): boolean
---@field OpenEscapeMenu fun(open_settings?: boolean)
---@field SetDebugEnabled fun(enable_debug?: boolean)
---@field SetHighlightColor fun(highlight_color: Color, index: number, mode?: number)
---@field SetNearClipPlane fun(near_clip_plane: number)
---@field SetOutlineColor fun(outline_color: Color, index?: number, thickness?: number)
---@field SetSettingGammaOverride fun(override?: boolean, new_gamma?: number)
---@field SetValue fun(key: string, value?)
---@field ShowNotification fun(text: string, notification_type?: number, add_to_notification_list?: boolean, duration?: number)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unsubscribe fun(event_name: string, callback?: function)
---@names CallLevelBlueprintEvent DeprojectScreenToWorld DrawDebugBox DrawDebugCoordinateSystem DrawDebugCrosshairs
---@names DrawDebugCylinder DrawDebugDirectionalArrow DrawDebugLine DrawDebugPoint DrawDebugSphere DrawDebugString
---@names FindPathToLocation GetMousePosition GetRandomPointInNavigableRadius GetRandomReachablePointInRadius
---@names GetViewportSize InitializeDiscord InputKey IsInputEnabled IsKeyDown IsMouseEnabled ProjectWorldToScreen
---@names SendChatMessage SetBloodScreenEnabled SetBloodScreenIntensity SetChatConfiguration SetChatVisibility
---@names SetCrosshairEnabled SetDiscordActivity SetHardwareCursor SetInputEnabled SetMouseEnabled SetMousePosition
---@names SetSteamRichPresence TraceLineMulti TraceLineSingle

---@class Color global
---@field R number
---@field G number
---@field B number
---@field A number
---@names WHITE BLACK TRANSPARENT RED GREEN BLUE YELLOW CYAN MAGENTA ORANGE CHARTREUSE AQUAMARINE AZURE VIOLET ROSE
---@call fun(R?: number, G?: number, B?: number, A?: number): Color
---@field FromCYMK fun(c?: number, y?: number, m?: number, k?: number, a?: number): Color
---@field FromHEX fun(hex: string): Color
---@field FromHSL fun(h?: number, s?: number, l?: number): Color
---@field FromHSV fun(h?: number, s?: number, v?: number): Color
---@field FromRGBA fun(r?: number, g?: number, b?: number, a?: number): Color
---@field Random fun(): Color
---@field RandomPalette fun(includes_black?: boolean): Color
---@field ToHex fun(self, appends_transparency?: boolean): string?

---@class Console global complete
---@field Debug|Error|Log|Warn fun(message: string, ...)
---@field RegisterCommand fun(command: string, callback: function, description?: string, parameters?: table)
---@field RunCommand fun(command: string)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unsubscribe fun(event_name: string, callback?: function)

---@class Damageable: Actor global exact
---@field ApplyDamage fun(self, damage: number, bone_name?: string, damage_type?: number, from_direction?: Vector, instigator?: Player, causer?): integer
---@field GetDamageMultiplier fun(self, bone_name: string): number
---@field GetHealth|GetMaxHealth fun(self): integer
---@field IsDead fun(self): boolean
---@field Respawn fun(self, location?: Vector world point, rotation?: Rotator world)
---@field SetDamageMultiplier fun(self, bone_name: string, multiplier: number)
---@field SetHealth fun(self, new_health: number)
---@field SetMaxHealth fun(self, max_health: number)

---@class Database global exact
---@call fun(database_engine: number, connection_string: string, pool_size?: number): Database
---@field Close fun(self)
---@field Execute fun(self, query: string, ...): integer, string?
---@field ExecuteAsync|SelectAsync fun(self, query: string, callback?: function, ...)
---@field Select fun(self, query: string, ...): table?, string?

---@class Debug global complete
---@field DrawBox fun(location: Vector, extent: Vector, rotation: Rotator, color: Color, life_time?: number, thickness?: number)
---@field DrawCoordinateSystem fun(location: Vector, rotation: Rotator, size?: number, life_time?: number, thickness?: number)
---@field DrawCrosshairs fun(location: Vector, rotation: Rotator, size?: number, color?: Color, life_time?: number, thickness?: number)
---@field DrawCylinder fun(start_location: Vector, end_location: Vector, radius: number, segments: number, color?: Color, life_time?: number, thickness?: number)
---@field DrawDirectionalArrow fun(start_location: Vector, end_location: Vector, arrow_size?: number, color?: Color, life_time?: number, thickness?: number)
---@field DrawLine fun(start_position: Vector, end_position: Vector, color?: Color, life_time?: number, thickness?: number)
---@field DrawPoint fun(start_position: Vector, color?: Color, life_time?: number, size?: number)
---@field DrawSphere fun(start_location: Vector, radius: number, segments: number, color?: Color, life_time?: number, thickness?: number)
---@field DrawString fun(location: Vector, text: string, color?: Color, life_time?: number, draw_shadow?: boolean, font_scale?: number)

---@class Decal: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, material_asset: string, size?: Vector, lifespan?: number, fade_screen_size?: number): Decal
---@field SetFadeIn fun(self, start_delay: number, duration: number)
---@field SetFadeOut fun(self, start_delay: number, duration: number, destroy_after_fade_out?: boolean)
---@field SetSize fun(self, size: Vector)

---@class Discord global complete
---@field Initialize fun(client_id: number)
---@field SetActivity fun(state: string, details: string, large_image: string, large_text: string, reset_time?: boolean) loose

---@class Entity global exact
---@field BroadcastRemoteEvent fun(self, event_name: string, reliability?: number, ...) loose
---@field BroadcastRemoteInRadiusEvent fun(self, event_name: string, radius: number, reliability?: number, ...)
---@field CallRemoteEvent fun(self, event_name: string, player: Player, reliability?: number, ...) loose
---@field CallRemoteEvent fun(self, event_name: string, reliability?: number, ...) loose
---@field CallRemotePlayersEvent fun(self, event_name: string, players: Player[], reliability?: number, ...)
---@field Destroy|FinishSpawn fun(self)
---@field GetAll fun(): Entity[]?
---@field GetAllValuesKeys|GetClass fun(self): table?
---@field GetByIndex fun(index: number): Entity?
---@field GetCount fun(): integer
---@field GetID fun(self): integer
---@field GetInheritedClasses fun(recursively?: boolean): table?
---@field GetPairs fun()
---@field GetParentClass fun(): table?
---@field GetValue fun(self, key: string, fallback?)
---@field HasAuthority|IsBeingDestroyed|IsSpawned|IsValid fun(self): boolean
---@field Inherit fun(name: string, custom_values?: table): table?
---@field IsA fun(self, class: table): boolean
---@field IsChildOf fun(class: table): boolean
---@field SetSpawnMode fun(self, spawn_mode: number)
---@field SetValue fun(self, key: string, value?, sync_on_clients?: boolean)
---@field Subscribe|SubscribeRemote fun(self, event_name: string, callback: function): function? loose
---@field Subscribe|SubscribeRemote fun(event_name: string, callback: function): function? loose
---@field Unsubscribe fun(self, event_name: string, callback?: function) loose
---@field Unsubscribe fun(event_name: string, callback?: function) loose

---@class Events global complete
---@field BroadcastRemote fun(event_name: string, reliability?: number, ...) loose
---@field BroadcastRemoteDimension fun(event_name: string, dimension: number, reliability?: number, ...) loose
---@field BroadcastRemoteInRadius fun(event_name: string, location: Vector, radius: number, reliability?: number, ...)
---@field BroadcastRemoteInRadiusDimension fun(event_name: string, location: Vector, radius: number, dimension: number, reliability?: number, ...)
---@field Call fun(event_name: string, ...): boolean
---@field CallRemote fun(event_name: string, reliability?: number, ...) loose
---@field CallRemote fun(event_name: string, player: Player, reliability?: number, ...) loose
---@field CallRemotePlayers fun(event_name: string, players: Player[], reliability?: number, ...)
---@field Subscribe|SubscribeRemote fun(event_name: string, callback: function): function?
---@field Unsubscribe|UnsubscribeRemote fun(event_name: string, callback?: function)

---@class File global exact
---@call fun(file_path: string, truncate?: boolean): File
---@field Close|Flush fun(self)
---@field CreateDirectory|Exists|IsDirectory|IsRegularFile fun(path: string): boolean
---@field GetDirectories fun(path_filter?: string, max_depth?: number): table?
---@field GetFiles fun(path_filter?: string|table, extension_filter?: string, max_depth?: number): table?
---@field GetFullPath fun(path: string): string?
---@field HasFailed|IsBad|IsEOF|IsGood fun(self): boolean
---@field Read fun(self, length?: number): string?
---@field ReadAsync fun(self, length?: number, callback?: function)
---@field ReadJSON fun(self): table?
---@field ReadJSONAsync fun(self, callback: function)
---@field ReadLine fun(self): string?
---@field Remove|Time fun(path: string): integer
---@field Rename fun(old_path: string, new_path: string): boolean
---@field Seek fun(self, position: number)
---@field Size|Tell fun(self): integer
---@field Skip fun(self, amount: number)
---@field Write fun(self, data: string)

---@class Gizmo: Actor global exact
---@call fun(): Gizmo
---@field Activate fun(self, location: Vector, rotation: Rotator, scale: Vector)
---@field Deactivate|PressPointer|ReleasePointer fun(self)
---@field IsInteracting fun(self): boolean
---@field SetAlignSpace fun(self, align_space: number)
---@field SetSnapSettings fun(self, location_grid_size: number, rotation_grid_size: degrees, scale_grid_size: number)
---@field SetTransformMode fun(self, transform_mode: number, combine_translate_rotate?: boolean)

---@class Grenade: Pickable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, static_mesh_asset?: string, explosion_particles?: string, explosion_sound?: string, collision_type?: number, gravity_enabled?: boolean, spawn_mode?: number): Grenade
---@field Explode fun(self)
---@field GetBaseDamage|GetDamageFalloff|GetDamageInnerRadius|GetDamageOuterRadius|GetMinimumDamage fun(self): number
---@field GetThrowForce|GetTimeToExplode fun(self): number
---@field SetDamage fun(self, base_damage?: number, minimum_damage?: number, damage_inner_radius?: number, damage_outer_radius?: number, damage_falloff?: number)
---@field SetThrowForce fun(self, throw_force: number) loose
---@field SetTimeToExplode fun(self, time: number)

---@class HTTP global complete
---@field Request fun(uri: string, endpoint?: string, method?: number, data?: string, content_type?: string, compress?: boolean, headers?: table): table? loose
---@field RequestAsync fun(uri: string, endpoint?: string, method?: number, data?: string, content_type?: string, compress?: boolean, headers?: table, callback?: function) loose
---@field SetConnectionTimeout fun(connection_timeout: number)
---@field SetReadWriteTimeout fun(read_write_timeout: number)
---@names RequestSync

---@class Input global complete
---@field Bind fun(binding_name: string, input_event: number, callback: function)
---@field GetGameKeyBindings|GetScriptingKeyBindings fun(): table?
---@field GetKeyboardLayout|GetModifierKeys|GetMouseCursor fun(): number
---@field GetKeyCode fun(key_name: string): integer
---@field GetKeyIcon fun(key_name: string, dark_mode?: boolean): string? loose
---@field GetMappedKeys fun(binding_name: string): table?
---@field InputKey fun(key_name: string, input_event: number, amount_depressed?: number)
---@field IsBindingDown fun(binding_name: string): boolean
---@field IsInputEnabled|IsMouseEnabled fun(): boolean
---@field IsKeyDown fun(key_name: string): boolean
---@field Register fun(binding_name: string, key_name: string, description?: string)
---@field ResetBindings fun()
---@field SetInputEnabled fun(enable_input?: boolean)
---@field SetMouseCursor fun(cursor_type: number)
---@field SetMouseEnabled fun(is_enabled?: boolean)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unbind fun(binding_name: string, input_event: number, callback?: function)
---@field Unregister fun(binding_name: string) loose
---@field Unsubscribe fun(event_name: string, callback?: function)
---@names GetMappedKey

---@class InstancedStaticMesh: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, static_mesh_asset: string, collision_type?: number, instances?: table, spawn_mode?: number): InstancedStaticMesh
---@field AddInstance fun(self, relative_location: Vector, relative_rotation?: Rotator, scale?: Vector): integer
---@field AddInstances fun(self, instances: table)
---@field ClearInstances fun(self)
---@field GetInstanceCount fun(self): integer
---@field GetInstanceTransform fun(self, index: number): Vector, Rotator, Vector
---@field GetMesh fun(self): string?
---@field RemoveInstance fun(self, index: number)
---@field SetInstanceTransform fun(self, index: number, relative_location?: Vector, relative_rotation?: Rotator, scale?: Vector)

---@class JSON global
---@field parse fun(value: string)
---@field stringify fun(value: table): string?

---@class Level global complete
---@field CallLevelBlueprintEvent fun(event_name: string, ...)
---@field GetStreamLevels fun(): table?
---@field LoadStreamLevel fun(level_name: string, should_block_on_load?: boolean, make_visible_after_load?: boolean)
---@field SetStreamLevelVisibility fun(level_name: string, visibility?: boolean)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field UnloadStreamLevel fun(level_name: string, should_block_on_unload?: boolean)
---@field Unsubscribe fun(event_name: string, callback?: function)

---@class Light: Actor global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, color?: Color, light_type?: number, intensity?: number, attenuation_radius?: number, cone_angle?: degrees bounded, inner_cone_angle_percent?: number, max_draw_distance?: number, use_inverse_squared_falloff?: boolean, cast_shadows?: boolean, visible?: boolean, source_radius?: number, spawn_mode?: number): Light
---@field GetAttenuationRadius|GetIntensity fun(self): number
---@field GetCastShadows fun(self): boolean
---@field GetColor fun(self): Color
---@field SetAttenuationRadius fun(self, attenuation_radius: number)
---@field SetCastShadows fun(self, is_shadows_enabled?: boolean)
---@field SetColor fun(self, color: Color)
---@field SetIntensity fun(self, intensity: number)
---@field SetTextureLightProfile fun(self, light_profile: number)

---@class Matrix global
---@call fun(rotation: Rotator, origin: Vector): Matrix
---@field GetTransposed fun(self): Matrix
---@field TransformVector fun(self, vector: Vector): Vector

---@class Melee: Pickable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, collision_type?: number, gravity_enabled?: boolean, handling_mode?: number, crosshair_material?: string, can_use?: boolean, spawn_mode?: number): Melee
---@field AddAnimationCharacterUse fun(self, asset_path: string, play_rate?: number, slot_Type?: number)
---@field ClearAnimationsCharacterUse fun(self)
---@field GetAnimationsCharacterUse fun(self): table?
---@field GetBaseDamage fun(self): integer
---@field GetCooldown fun(self): number
---@field GetSoundUse fun(self): string?
---@field SetBaseDamage fun(self, damage?: number)
---@field SetCooldown fun(self, cooldown: number)
---@field SetDamageSettings fun(self, damage_start_time: number, damage_duration_time: number)
---@field SetImpactSound fun(self, surface_type: number, asset_path: string, volume?: number, pitch?: number)
---@field SetSoundUse fun(self, asset_path: string)

---@class NanosTable global
---@field Dump fun(table: table): string?
---@field ShallowCopy fun(table: table): table?

---@class NanosUtils global
---@field Benchmark fun(name: string, amount: number, func: function, ...): number
---@field IsEntityValid fun(entity?): boolean
---@names Dump FormatString IsA ShallowCopyTable

---@class Navigation global complete
---@field FindPathToLocation fun(start_location: Vector, end_location: Vector): table?
---@field GetRandomPointInNavigableRadius|GetRandomReachablePointInRadius fun(origin: Vector, radius: number): Vector

---@class Package global complete
---@field Export fun(variable_name: string, value?)
---@field FlushPersistentData fun()
---@field GetCompatibilityVersion|GetName|GetTitle|GetVersion fun(): string?
---@field GetDirectories fun(path_filter?: string): table?
---@field GetFiles fun(path_filter?: string|table, extension_filter?: string): table?
---@field GetPersistentData fun(key?: string): table?
---@field IsUnloading fun(): boolean
---@field LoadFile fun(file_path: string): function?
---@field ReloadClientFile fun(file_path: string)
---@field Require fun(file_path: string, force_load?: boolean)
---@field SetPersistentData fun(key: string, value?)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unsubscribe fun(event_name: string, callback?: function)
---@names Call Error GetPath Log RequirePackage Warn

---@class Paintable: Actor global exact
---@field GetMaterialColorParameter fun(self, parameter_name: string, index?: number, attachable_id?: string): Color?
---@field GetMaterialScalarParameter fun(self, parameter_name: string, index?: number, attachable_id?: string): number?
---@field GetMaterialTextureParameter fun(self, parameter_name: string, index?: number, attachable_id?: string): string?
---@field GetMaterialVectorParameter fun(self, parameter_name: string, index?: number, attachable_id?: string): Vector?
---@field ResetMaterial fun(self, index?: number, attachable_id?: string)
---@field SetMaterial fun(self, material_path: string, index?: number, attachable_id?: string)
---@field SetMaterialColorParameter fun(self, parameter_name: string, color: Color, index?: number, attachable_id?: string)
---@field SetMaterialFromCanvas fun(self, canvas: Canvas, index?: number)
---@field SetMaterialFromSceneCapture fun(self, scene_capture: SceneCapture, index?: number)
---@field SetMaterialFromWebUI fun(self, webui: WebUI, index?: number)
---@field SetMaterialScalarParameter fun(self, parameter_name: string, scalar: number, index?: number, attachable_id?: string)
---@field SetMaterialTextureParameter fun(self, parameter_name: string, texture_path: string, index?: number, attachable_id?: string)
---@field SetMaterialVectorParameter fun(self, parameter_name: string, vector: Vector, index?: number, attachable_id?: string)
---@field SetPhysicalMaterial fun(self, physical_material_path: string)

---@class Particle: Actor global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, auto_destroy?: boolean, auto_activate?: boolean, spawn_mode?: number): Particle
---@field Activate fun(self, should_reset?: boolean)
---@field Deactivate fun(self)
---@field IsActive fun(self): boolean
---@field SetParameterBool fun(self, parameter: string, value?: boolean)
---@field SetParameterColor fun(self, parameter: string, value: Color)
---@field SetParameterFloat|SetParameterInt fun(self, parameter: string, value: number)
---@field SetParameterMaterial|SetParameterMaterialFromTexture fun(self, parameter: string, value: string)
---@field SetParameterMaterialFromCanvas fun(self, parameter: string, value: Canvas)
---@field SetParameterMaterialFromWebUI fun(self, parameter: string, value: WebUI)
---@field SetParameterVector fun(self, parameter: string, value: Vector)

---@class Pawn: Damageable global exact
---@field AddSkeletalMeshAttached fun(self, id: string, skeletal_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, use_base_leader_pose_component?: boolean, animation_path?: string, attachable_id?: string) loose
---@field AddStaticMeshAttached fun(self, id: string, static_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, attachable_id?: string)
---@field Follow fun(self, actor: Actor, acceptance_radius?: number, stop_on_succeed?: boolean, stop_on_fail?: boolean, update_rate?: number)
---@field GetAllSkeletalMeshAttached|GetAllStaticMeshAttached|GetCapsuleSize fun(self): table?
---@field GetCanCrouch|GetCanJump|GetFlyingMode fun(self): boolean
---@field GetControlRotation fun(self): Rotator world camera
---@field GetGravityScale fun(self): number
---@field GetMesh fun(self): string?
---@field GetMovingTo fun(self): Vector
---@field GetPlayer fun(self): Player?
---@field HideBone fun(self, bone_name?: string)
---@field IsBoneHidden fun(self, bone_name: string): boolean
---@field Jump|RemoveAllSkeletalMeshesAttached|RemoveAllStaticMeshesAttached fun(self)
---@field MoveTo fun(self, location: Vector world point, acceptance_radius?: number)
---@field RemoveSkeletalMeshAttached|RemoveStaticMeshAttached fun(self, id: string)
---@field SetAIAvoidanceSettings fun(self, enabled?: boolean, avoidance_consideration_radius?: number)
---@field SetBrakingSettings fun(self, ground_friction?: number, braking_friction_factor?: number, braking_walking?: number, braking_flying?: number, braking_swimming?: number, braking_falling?: number)
---@field SetCanCrouch fun(self, can_crouch?: boolean)
---@field SetCanJump fun(self, can_jump?: boolean)
---@field SetCapsuleSize fun(self, radius?: number, half_height?: number, crouched_half_height?: number)
---@field SetControlRotation fun(self, control_rotation: Rotator world camera)
---@field SetFlyingMode fun(self, flying_mode?: boolean)
---@field SetGravityScale fun(self, gravity_scale: number)
---@field SetHitReactionEnabled|SetRagdollOnDeathEnabled fun(self, is_enabled?: boolean)
---@field SetJumpZVelocity fun(self, jump_z_velocity: number)
---@field SetMeshSettings fun(self, relative_location?: Vector local point, relative_rotation?: Rotator local, is_visible?: boolean)
---@field SetStaticMeshAttachedTransform fun(self, id: string, relative_location: Vector local point, relative_rotation: Rotator local)
---@field StopAnimation fun(self, animation_asset: string)
---@field StopMovement fun(self, stops_velocity?: boolean)
---@field UnHideBone fun(self, bone_name: string)

---@class Pickable: Paintable global exact
---@field AddSkeletalMeshAttached fun(self, id: string, skeletal_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, use_base_leader_pose_component?: boolean, animation_path?: string, attachable_id?: string) loose
---@field AddStaticMeshAttached fun(self, id: string, static_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, attachable_id?: string)
---@field GetAllSkeletalMeshAttached|GetAllStaticMeshAttached fun(self): table?
---@field GetHandler fun(self): Character?
---@field GetHandlingMode fun(self): number
---@field GetMesh fun(self): string?
---@field PullUse fun(self, release_use_after?: number)
---@field ReleaseUse|RemoveAllSkeletalMeshesAttached|RemoveAllStaticMeshesAttached fun(self)
---@field RemoveSkeletalMeshAttached|RemoveStaticMeshAttached fun(self, id: string)
---@field SetAttachmentSettings fun(self, relative_location: Vector local point, relative_rotation?: Rotator local, socket?: string)
---@field SetBuoyancyPontoons fun(self, pontoons?: table)
---@field SetBuoyancySettings fun(self, enabled?: boolean, buoyancy_coefficient?: number, buoyancy_damp?: number, max_buoyant_force?: number)
---@field SetCanUse fun(self, can_use?: boolean)
---@field SetCrosshairMaterial fun(self, material_asset: string)
---@field SetPickable fun(self, is_pickable?: boolean)
---@field SetStaticMeshAttachedTransform fun(self, id: string, relative_location: Vector local point, relative_rotation: Rotator local)

---@class Player: Entity global exact
---@field AttachCameraTo fun(self, actor: Actor, socket_offset?: Vector, blend_speed?: number)
---@field Ban|Kick fun(self, reason: string)
---@field Connect fun(self, IP: string, password?: string)
---@field GetAccountIconURL|GetAccountID|GetAccountName|GetIP|GetName|GetSteamID fun(self): string?
---@field GetBySteamID fun(steam_id: string): Player?
---@field GetCameraArmLength fun(self, return_base?: boolean): number
---@field GetCameraLocation fun(self): Vector world point
---@field GetCameraRotation fun(self): Rotator world camera
---@field GetControlledCharacter fun(self): Pawn?
---@field GetDimension|GetPing fun(self): integer
---@field GetVOIPListeningChannels|GetVOIPSpeakingChannels fun(self): table?
---@field IsHost|IsLocalPlayer|IsVOIPMuted fun(self): boolean
---@field Possess fun(self, new_pawn: Pawn, blend_time?: number, exp?: number) loose
---@field ResetCamera|StopCameraFade|UnPossess fun(self)
---@field RotateCameraTo fun(self, rotation: Rotator world camera, time: number, exp?: number)
---@field SetCameraArmLength fun(self, length: number, force?: boolean)
---@field SetCameraFOV fun(self, fov?: degrees fov 5..170)
---@field SetCameraLocation fun(self, location: Vector world point)
---@field SetCameraRotation fun(self, rotation: Rotator world camera)
---@field SetCameraSocketOffset fun(self, socket_offset: Vector local)
---@field SetCameraSpeedSettings fun(self, max_speed?: number, acceleration?: number, deceleration?: number, turning_boost?: number)
---@field SetDimension fun(self, dimension: number)
---@field SetDistanceOptimizationMultiplier fun(self, multiplier: number)
---@field SetManualCameraFade fun(self, in_fade_amount: number, color: Color, in_fade_audio?: boolean)
---@field SetName fun(self, player_name: string)
---@field SetVOIPGlobalAllChannelsSetting|SetVOIPLocalSetting fun(self, setting: number)
---@field SetVOIPGlobalChannelSetting fun(self, channel: number, setting: number)
---@field SetVOIPGlobalHighPassFilter|SetVOIPGlobalLowPassFilter fun(self, threshold: number)
---@field SetVOIPGlobalVolume|SetVOIPLocalVolume fun(self, volume: number)
---@field SetVOIPLocalMaxDistance fun(self, max_distance: number)
---@field SetVOIPMuted fun(self, is_muted?: boolean)
---@field Spectate fun(self, player: Player, blend_speed?: number)
---@field StartCameraFade fun(self, from_alpha: number, to_alpha: number, duration: number, to_color: Color, should_fade_audio?: boolean, hold_when_finished?: boolean)
---@field TranslateCameraTo fun(self, location: Vector world point, time: number, exp?: number)

---@class PostProcess global complete
---@field RemoveMaterial fun()
---@field SetBloom fun(intensity?: number, threshold?: number)
---@field SetChromaticAberration fun(intensity?: number, start_offset?: number)
---@field SetExposure fun(exposure_compensation?: number, min_ev100?: number, max_ev100?: number, low_percent?: number, high_percent?: number)
---@field SetFilm fun(slope?: number, toe?: number, shoulder?: number, black_clip?: number, white_clip?: number)
---@field SetGlobalContrast fun(contrast: Color)
---@field SetGlobalGain fun(gain: Color)
---@field SetGlobalGamma fun(gamma: Color)
---@field SetGlobalOffset fun(offset: Color)
---@field SetGlobalSaturation fun(color: Color)
---@field SetImageEffects fun(vignette_intensity?: number, film_grain_intensity?: number) loose
---@field SetLookupTable fun(texture_path: string)
---@field SetMaterial fun(material_path: string)
---@names SetSunAngle

---@class Prop: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, collision_type?: number, gravity_enabled?: boolean, grab_mode?: number, ccd_mode?: number, spawn_mode?: number): Prop
---@field GetGrabMode|GetMassOverride|GetMassScale fun(self): number
---@field GetHandler fun(self): Character?
---@field GetMesh fun(self): string?
---@field SetBuoyancyPontoons fun(self, pontoons?: table)
---@field SetBuoyancySettings fun(self, enabled?: boolean, buoyancy_coefficient?: number, buoyancy_damp?: number, max_buoyant_force?: number)
---@field SetGrabMode fun(self, grab_mode: number)
---@field SetInteractionToolTipText fun(self, tool_tip_text: string)
---@field SetMassOverride fun(self, mass: number)
---@field SetMassScale fun(self, scale: number)
---@field SetMesh fun(self, asset: string) loose
---@field SetPhysicsDamping fun(self, linear_damping: number, angular_damping: number)

---@class SceneCapture: Actor global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, width?: number, height?: number, render_rate?: number, view_distance?: number, fov_angle?: degrees fov 5..170, enable_distance_optimization?: boolean): SceneCapture
---@field AddRenderActor|RemoveRenderActor fun(self, actor: Actor)
---@field CaptureScene fun(self, deferred?: boolean)
---@field ClearRenderActors fun(self)
---@field EncodeToBase64 fun(self, image_format?: number): string?
---@field EncodeToBase64Async fun(self, image_format?: number, callback?: function)
---@field Resize fun(self, width: number, height: number)
---@field SetDistanceOptimizationEnabled fun(self, enabled?: boolean)
---@field SetFOVAngle fun(self, angle: degrees fov 5..170)
---@field SetFreeze fun(self, freeze?: boolean)
---@field SetRenderRate fun(self, render_rate: number)
---@field SetShowFlag fun(self, flag: string, enable?: boolean)

---@class Server global complete
---@field AddMapSpawnPoint fun(location: Vector, rotation?: Rotator)
---@field BanByAccountID|KickByAccountID fun(player_account_id: string, reason: string)
---@field ChangeMap fun(map_path: string)
---@field GetActorsInRadius fun(location: Vector, radius: number, only_classes?: table, dimension?: number): Actor[]?
---@field GetAllValuesKeys|GetCustomSettings|GetMapConfig|GetMapSpawnPoints fun(): table?
---@field GetCompressionLevel|GetConnectionCount|GetDefaultEntityDimension|GetDefaultPlayerDimension fun(): integer
---@field GetLogLevel|GetMaxPlayers|GetPort|GetQueryPort|GetTickRate fun(): integer
---@field GetDescription|GetIP|GetMap|GetMapAsset|GetName|GetVersion fun(): string?
---@field GetEntityByID fun(entity_id: number): Entity?
---@field GetPackages fun(only_loaded?: boolean, package_type_filter?: number): table?
---@field GetPlayersInRadius fun(location: Vector, radius: number, dimension?: number): Player[]?
---@field GetTime fun(): number clock
---@field GetValue fun(key: string, fallback?)
---@field IsAnnounced|IsUnsafeLibsEnabled fun(): boolean
---@field IsPackageLoaded fun(package_name: string): boolean
---@field LoadPackage|ReloadPackage|UnloadPackage fun(package_folder_name: string): boolean
---@field Restart|Stop fun()
---@field SetDefaultEntityDimension|SetDefaultPlayerDimension fun(default_dimension: number)
---@field SetDescription fun(description: string, persist_to_config_file?: boolean)
---@field SetLogo fun(logo_url: string, persist_to_config_file?: boolean)
---@field SetMaxPlayers fun(max_players: number, persist_to_config_file?: boolean)
---@field SetName fun(name: string, persist_to_config_file?: boolean)
---@field SetPassword fun(password: string, persist_to_config_file?: boolean)
---@field SetValue fun(key: string, value?, sync_on_client?: boolean)
---@field Subscribe fun(event_name: string, function: function): function?
---@field Unban fun(account_id: string)
---@field Unsubscribe fun(event_name: string, function?: function)
---@names BroadcastChatMessage GetMaps SendChatMessage

---@class Sky global complete
---@field ChangeWeather fun(weather: number, transition_time: number)
---@field DestroyAllSky|Reconstruct fun()
---@field GetTimeOfDay fun(): integer, integer, integer
---@field GetWeather fun(): number
---@field IsSpawned fun(including_weather?: boolean): boolean
---@field SetAnimateTimeOfDay fun(animate?: boolean, day_length?: number, night_length?: number)
---@field SetCloudCoverage fun(cloud_coverage: number)
---@field SetContrast fun(contrast: number)
---@field SetFog fun(fog_percentage: number)
---@field SetMoonAngle fun(yaw: degrees yaw, pitch: degrees pitch)
---@field SetMoonGlowIntensity fun(glow_intensity: number)
---@field SetMoonLightIntensity|SetOverallIntensity|SetSunLightIntensity fun(intensity: number)
---@field SetMoonPhase fun(phase: number)
---@field SetMoonScale fun(scale: number)
---@field SetMoonTexture fun(texture: string)
---@field SetMoonTextureRotation fun(rotation: degrees)
---@field SetMoonVerticalOffset fun(offset: number)
---@field SetNightBrightness fun(brightness: number)
---@field SetSkyMode fun(sky_mode: number)
---@field SetSunAngle fun(yaw: degrees yaw, pitch: degrees pitch) loose
---@field SetSunScale fun(radius: number)
---@field SetTimeOfDay fun(hours: number, minutes: number, transition_time?: number)
---@field SetVolumetricCloudColor fun(color: Color)
---@field Spawn fun(spawn_weather?: boolean, find_existing?: boolean): boolean
---@names SetSunRadius

---@class Sound: Actor global exact
---@call fun(location?: Vector world point, asset: string, is_2D_sound?: boolean, auto_destroy?: boolean, sound_type?: number, volume?: number, pitch?: number, inner_radius?: number, falloff_distance?: number, attenuation_function?: number, keep_playing_when_silent?: boolean, loop_mode?: number, auto_play?: boolean): Sound
---@field FadeIn fun(self, fade_in_duration: number, fade_volume_level?: number, start_time?: number)
---@field FadeOut fun(self, fade_out_duration: number, fade_volume_level?: number, destroy_after_fadeout?: boolean)
---@field GetDuration|GetFalloffDistance|GetInnerRadius|GetLowPassFilter|GetPitch|GetSoundType fun(self): number
---@field GetVolume fun(self): number
---@field GetPath fun(self): string?
---@field Is2D|IsPlaying fun(self): boolean
---@field Play fun(self, start_time?: number)
---@field SetFalloffDistance fun(self, falloff_distance: number)
---@field SetInnerRadius fun(self, inner_radius: number)
---@field SetLowPassFilter fun(self, frequency: number)
---@field SetPaused fun(self, pause?: boolean)
---@field SetPitch fun(self, new_pitch: number)
---@field SetVolume fun(self, new_volume: number)
---@field Stop fun(self)
---@field StopDelayed fun(self, delay: number)

---@class StaticMesh: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, static_mesh_asset: string, collision_type?: number, spawn_mode?: number): StaticMesh
---@field GetMesh fun(self): string?
---@field IsFromLevel fun(self): boolean
---@field SetMesh fun(self, static_mesh_asset: string) loose

---@class Steam global complete
---@field SetRichPresence fun(text: string)
---@field TriggerScreenshot fun()

---@class TOML global
---@field Dump fun(value: table): string?
---@field Parse fun(value: string)

---@class Text3D: Paintable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, text: string, scale?: Vector, color?: Color, font_type?: number, align_camera?: number): Text3D
---@field SetFont fun(self, font_type: number)
---@field SetGlyphSettings fun(self, extrude?: number, level?: number, bevel_type?: number, bevel_segments?: number, outline?: boolean)
---@field SetMaxSize fun(self, max_width?: number, max_height?: number, scale_proportionally?: boolean)
---@field SetText fun(self, text: string)
---@field SetTextSettings fun(self, kerning?: number, line_spacing?: number, word_spacing?: number, horizontal_alignment?: number, vertical_alignment?: number)

---@class TextRender: Actor global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, text: string, word_size?: number, color?: Color, rendering_type?: number, horizontal_alignment?: number, vertical_alignment?: number, font_asset?: string, cast_shadow?: boolean): TextRender
---@field GetColor fun(self): Color
---@field GetText fun(self): string?
---@field GetWordSize fun(self): number
---@field SetAlignment fun(self, horizontal_alignment: number, vertical_alignment: number)
---@field SetColor fun(self, color: Color)
---@field SetFont fun(self, font_asset: string) loose
---@field SetSpacingAdjust fun(self, horizontal_spacing: number, vertical_spacing: number)
---@field SetText fun(self, text: string)
---@field SetWordSize fun(self, word_size: number)

---@class Timer global complete
---@field Bind fun(timer_id: number, actor: Actor)
---@field ClearInterval fun(interval_id: number)
---@field ClearTimeout fun(timeout_id: number)
---@field GetElapsedTime|GetRemainingTime fun(timer_id: number): integer
---@field IsValid fun(timer_id: number): boolean
---@field Pause|ResetElapsedTime|Resume fun(timer_id: number)
---@field SetInterval|SetTimeout fun(callback: function, milliseconds?: number, ...): integer
---@field SetRemainingTime fun(timer_id: number, time: number)

---@class Trace global complete
---@field BoxMulti|BoxSingle fun(start_location: Vector world point, end_location: Vector world point, half_size: Vector, orientation: Rotator, collision_channel?: number|integer, trace_mode?: number|integer, ignored_actors?: Actor[]): table?
---@field CapsuleMulti|CapsuleSingle fun(start_location: Vector world point, end_location: Vector world point, radius: number, half_height: number, collision_channel?: number|integer, trace_mode?: number|integer, ignored_actors?: Actor[]): table?
---@field LineMulti|LineSingle fun(start_location: Vector world point, end_location: Vector world point, collision_channel?: number|integer, trace_mode?: number|integer, ignored_actors?: Actor[]): table?
---@field SphereMulti|SphereSingle fun(start_location: Vector world point, end_location: Vector world point, radius: number, collision_channel?: number|integer, trace_mode?: number|integer, ignored_actors?: Actor[]): table?

---@class Trigger: Actor global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, extent: Vector|number, trigger_type?: number, is_visible?: boolean, color?: Color, overlap_only_classes?: table): Trigger
---@field ForceOverlapChecking fun(self)
---@field SetColor fun(self, color: Color)
---@field SetExtent fun(self, extent: Vector|number)
---@field SetOverlapOnlyClasses fun(self, overlap_only_classes: table)

---@class Vector2D global
---@field X number
---@field Y number
---@call fun(X?: number, Y?: number): Vector2D
---@field Cross|Distance|DistanceSquared|Dot fun(self, other: Vector2D): number
---@field IsNear fun(self, other: Vector2D, radius: number): boolean
---@field Lerp fun(self, other: Vector2D, alpha: number): Vector2D
---@field Size|SizeSquared fun(self): number

---@class Vehicle: Damageable global exact
---@field AddSkeletalMeshAttached fun(self, id: string, skeletal_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, use_base_leader_pose_component?: boolean, animation_path?: string, attachable_id?: string) loose
---@field AddStaticMeshAttached fun(self, id: string, static_mesh_path: string, socket?: string, relative_location?: Vector local point, relative_rotation?: Rotator local, use_parent_bounds?: boolean, attachable_id?: string) loose
---@field BindAnimationBlueprintEventDispatcher fun(self, dispatcher_name: string, callback: function): function?
---@field CallAnimationBlueprintEvent fun(self, event_name: string, ...)
---@field GetAllSkeletalMeshAttached|GetAllStaticMeshAttached fun(self): table?
---@field GetAnimationBlueprintPropertyValue fun(self, property_name: string)
---@field GetDoors fun(self): {offset_location: Vector, seat_location: Vector, seat_rotation: Attitude world}
---@field GetMesh fun(self): string?
---@field GetPassenger fun(self, seat: number): Character?
---@field GetPassengers fun(self): Character[]?
---@field IsEngineStarted fun(self): boolean
---@field PlayAnimation fun(self, animation_path: string, slot_name?: string, loop_indefinitely?: boolean, blend_in_time?: number, blend_out_time?: number, play_rate?: number, stop_all_montages?: boolean)
---@field RemoveAllSkeletalMeshesAttached|RemoveAllStaticMeshesAttached fun(self)
---@field RemoveSkeletalMeshAttached|RemoveStaticMeshAttached fun(self, id: string)
---@field SetAnimationBlueprintPropertyValue fun(self, property_name: string, value?)
---@field SetBuoyancyPontoons fun(self, pontoons?: table)
---@field SetBuoyancySettings fun(self, enabled?: boolean, buoyancy_coefficient?: number, buoyancy_damp?: number, max_buoyant_force?: number)
---@field SetCameraArmLength fun(self, arm_length: number)
---@field SetCameraOffset fun(self, offset: Vector)
---@field SetDoor fun(self, seat_index: number, offset_location: Vector, seat_location: Vector, seat_rotation: Rotator, trigger_radius: number, leave_lateral_offset: number)
---@field SetExplosionSettings fun(self, engine_relative_location: Vector, materials_index_burnt_override: table, materials_index_burnt_invisible: table)
---@field SetStaticMeshAttachedTransform fun(self, id: string, relative_location: Vector local point, relative_rotation: Rotator local)
---@field StopAnimation fun(self, animation_asset?: string)
---@field UnbindAnimationBlueprintEventDispatcher fun(self, dispatcher_name: string, callback?: function)

---@class VehicleWater: Vehicle global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, collision_type?: number, gravity_enabled?: boolean, spawn_mode?: number): VehicleWater
---@field SetEngineOffset fun(self, offset: Vector)
---@field SetThrustStrength fun(self, force: number)

---@class VehicleWheeled: Vehicle global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, collision_type?: number, gravity_enabled?: boolean, auto_unflip?: boolean, engine_sound?: string, horn_sound?: string, brake_sound?: string, engine_start_sound?: string, vehicle_door_sound?: string, auto_start_engine?: boolean, custom_animation_blueprint?: string, spawn_mode?: number): VehicleWheeled
---@field GetGear|GetRPM fun(self): integer
---@field Horn fun(self, enable_horn?: boolean)
---@field IsInAir fun(self): boolean
---@field SetAerodynamicsSetup fun(self, mass?: number, drag_coefficient?: number, vehicle_chassis_width?: number, vehicle_chassis_height?: number, vehicle_downforce_coefficient?: number, center_of_mass_override?: Vector)
---@field SetAutoStartEngine fun(self, auto_start?: boolean)
---@field SetDifferentialSetup fun(self, differential_type: number, front_rear_split?: number)
---@field SetEngineSetup fun(self, max_torque?: number, max_rpm?: number, idle_rpm?: number, brake_effect?: number, rev_up_moi?: number, rev_down_rate?: number, torque_curve?: table)
---@field SetEngineStarted fun(self, started?: boolean)
---@field SetHeadlightsEnabled|SetTaillightsEnabled fun(self, is_enabled?: boolean)
---@field SetHeadlightsSetup fun(self, location: Vector, color?: Color)
---@field SetHornSound fun(self, sound_asset: string)
---@field SetSteeringSetup fun(self, steering_type: number, angle_ratio?: number, steering_curve?: table)
---@field SetSteeringWheelSetup fun(self, relative_location: Vector, radius: number, rotation?: Rotator)
---@field SetTaillightsSetup fun(self, location: Vector)
---@field SetTireFlat fun(self, wheel_index: number, is_flat?: boolean)
---@field SetTransmissionSetup fun(self, transmission_final_ratio?: number, transmission_change_up_rpm?: number, transmission_change_down_rpm?: number, transmission_gear_change_time?: number, transmission_efficiency?: number, forward_gear_ratios?: table, reverse_gear_ratios?: table)
---@field SetWheel fun(self, index: number, bone_name: string, radius?: number, width?: number, max_steer_angle?: degrees bounded, offset?: Vector, is_affected_by_engine?: boolean, is_affected_by_brake?: boolean, is_affected_by_handbrake?: boolean, has_abs_enabled?: boolean, has_traction_control_enabled?: boolean, max_brake_torque?: number, max_handbrake_torque?: number, cornering_stiffness?: number, side_slip_modifier?: number, friction_force_multiplier?: number, slip_threshold?: number, skid_threshold?: number, suspension_spring_rate?: number, suspension_spring_preload?: number, suspension_max_raise?: number, suspension_max_drop?: number, suspension_smoothing?: number, suspension_damping_ratio?: number, suspension_wheel_load_ratio?: number, suspension_axis?: Vector, suspension_force_offset?: Vector, suspension_sweep_shape?: number)

---@class Viewport global complete
---@field DeprojectScreenToWorld fun(screen_position: Vector2D): table?
---@field GetMousePosition|GetViewportSize fun(): Vector2D
---@field GetViewportScale fun(): number
---@field ProjectWorldToScreen fun(world_position: Vector): Vector2D
---@field SetBloodScreenEnabled|SetCrosshairEnabled|SetInteractionToolTipEnabled fun(is_enabled?: boolean)
---@field SetBloodScreenIntensity fun(intensity: number)
---@field SetBrandingBarSettings fun(horizontal_alignment: number, vertical_alignment: number, is_lean?: boolean)
---@field SetHardwareCursor fun(cursor_shape: number, cursor_path: string, hotspot?: Vector2D)
---@field SetMousePosition fun(new_position: Vector2D)
---@field Subscribe fun(event_name: string, callback: function): function?
---@field Unsubscribe fun(event_name: string, callback?: function)

---@class Weapon: Pickable global exact
---@call fun(location?: Vector world point, rotation?: Rotator world, asset: string, collision_type?: number, gravity_enabled?: boolean, spawn_mode?: number): Weapon
---@field GetAmmoBag|GetAmmoClip|GetAmmoToReload|GetBulletCount|GetClipCapacity|GetDamage fun(self): integer
---@field GetAnimationCharacterFire|GetAnimationFire|GetAnimationReload|GetMagazineMesh fun(self): string?
---@field GetParticlesBulletTrail|GetParticlesShells|GetSoundAim|GetSoundDry|GetSoundFire fun(self): string?
---@field GetSoundLoad|GetSoundUnload|GetSoundZooming fun(self): string?
---@field GetBulletColor fun(self): Color
---@field GetCadence|GetHandlingMode|GetRecoil|GetSightFOVMultiplier|GetSpread fun(self): number
---@field GetCanHoldUse|GetHoldReleaseUse fun(self): boolean
---@field GetLeftHandLocation|GetRightHandOffset|GetSightLocation fun(self): Vector
---@field GetLeftHandRotation|GetSightRotation fun(self): Rotator
---@field PlayAnimation fun(self, animation_path: string, slot_name?: string, loop_indefinitely?: boolean, blend_in_time?: number, blend_out_time?: number, play_rate?: number, stop_all_montages?: boolean)
---@field Reload fun(self)
---@field SetAmmoBag fun(self, new_ammo_bag: number)
---@field SetAmmoClip fun(self, new_ammo_clip: number)
---@field SetAmmoSettings fun(self, ammo_clip: number, ammo_bag: number, ammo_to_reload?: number, clip_capacity?: number)
---@field SetAnimationCharacterFire fun(self, animation_character_fire_path: string, play_rate?: number)
---@field SetAnimationFire fun(self, animation_fire_path: string, play_rate?: number)
---@field SetAnimationReload fun(self, reload_animation_path: string, play_rate?: number)
---@field SetAutoReload fun(self, auto_reload?: boolean)
---@field SetBulletColor fun(self, bullet_color: Color)
---@field SetBulletSettings fun(self, bullet_count: number, bullet_max_distance: number, bullet_velocity: number, bullet_color: Color)
---@field SetCadence fun(self, cadence: number)
---@field SetClipCapacity fun(self, clip: number)
---@field SetDamage fun(self, damage: number)
---@field SetHandlingMode fun(self, handling_mode: number)
---@field SetLeftHandTransform fun(self, left_hand_location: Vector, left_hand_rotation: Rotator)
---@field SetMagazineMesh fun(self, magazine_mesh: string, magazine_mesh_hide_bone?: string)
---@field SetParticlesBarrel fun(self, particle_asset_path: string)
---@field SetParticlesBulletTrail fun(self, particle_bullet_trail_asset_path: string)
---@field SetParticlesShells fun(self, particle_shells_asset_path: string)
---@field SetRecoil fun(self, recoil: number)
---@field SetRightHandOffset fun(self, right_hand_offset: Vector)
---@field SetSightFOVMultiplier fun(self, sight_fov_multiplier: number)
---@field SetSightTransform fun(self, sight_location: Vector, sight_rotation: Rotator)
---@field SetSoundAim fun(self, sound_aim_asset_path: string, volume?: number, pitch?: number)
---@field SetSoundDry fun(self, sound_dry_asset_path: string, volume?: number, pitch?: number)
---@field SetSoundFire fun(self, sound_fire_asset_path: string, volume?: number, pitch?: number)
---@field SetSoundFireLastBullets fun(self, sound_asset_path: string, remaining_bullets_count?: number)
---@field SetSoundLoad fun(self, sound_load_asset_path: string, volume?: number, pitch?: number)
---@field SetSoundUnload fun(self, sound_unload_asset_path: string, volume?: number, pitch?: number)
---@field SetSoundZooming fun(self, sound_zooming_asset_path: string, volume?: number, pitch?: number)
---@field SetSpread fun(self, spread: number)
---@field SetUsageSettings fun(self, can_hold_use?: boolean, hold_release_use?: boolean)
---@field SetWallbangSettings fun(self, max_distance: number, damage_multiplier: number)
---@field StopAnimation fun(self, animation_asset?: string)

---@class WebUI: Entity global exact
---@call fun(name: string, path: string, visibility?: number, is_transparent?: boolean, auto_resize?: boolean, width?: number, height?: number): WebUI
---@field BringToFront|CloseDevTools|HasNodeFocus|OpenDevTools|RemoveFocus|SetFocus fun(self)
---@field CallEvent fun(self, event_name: string, ...)
---@field ExecuteJavaScript fun(self, javascript_code: string)
---@field GetName fun(self): string?
---@field GetSize fun(self): Vector2D
---@field GetVisibility fun(self): number
---@field IsFrozen|IsReady fun(self): boolean
---@field LoadHTML fun(self, html: string)
---@field LoadURL fun(self, url: string)
---@field SendKeyEvent fun(self, key_type: number, key_code: number, modifiers?: number)
---@field SendMouseClickEvent fun(self, mouse_x: number, mouse_y: number, mouse_type: number, is_mouse_up?: boolean, modifiers?: number, click_count?: number)
---@field SendMouseMoveEvent fun(self, mouse_x: number, mouse_y: number, modifiers?: number, mouse_leave?: boolean)
---@field SendMouseWheelEvent fun(self, mouse_x: number, mouse_y: number, delta_x: number, delta_y: number)
---@field SetFreeze fun(self, freeze?: boolean)
---@field SetLayout fun(self, screen_location_offset_left_top?: Vector2D, size_offset_right_bottom?: Vector2D, anchors_min?: Vector2D, anchors_max?: Vector2D, alignment?: Vector2D)
---@field SetVisibility fun(self, visibility: number) loose
---@field SpawnSound fun(self, location?: Vector, is_2d?: boolean, volume?: number, inner_radius?: number, falloff_distance?: number, attenuation_function?: number): Sound?

---@class Widget: Entity global exact
---@call fun(blueprint_path: string): Widget
---@call fun(native_widget: number): Widget
---@field AddChild fun(self, other: WebUI|Widget)
---@field AddToViewport|BringToFront|SetFocus fun(self)
---@field BindBlueprintEventDispatcher fun(self, dispatcher_name: string, callback: function): function?
---@field CallBlueprintEvent fun(self, event_name: string, ...)
---@field GetBlueprintPropertyValue fun(self, property_name: string)
---@field GetVisibility fun(self): number
---@field SetBlueprintPropertyValue fun(self, property_name: string, value?)
---@field SetContentForSlot fun(self, slot_name: string, widget?: Widget)
---@field SetSlotAlignment fun(self, horizontal_alignment?: number, vertical_alignment?: number)
---@field SetSlotCanvasLayout fun(self, screen_location_offset_left_top?: Vector2D, size_offset_right_bottom?: Vector2D, anchors_min?: Vector2D, anchors_max?: Vector2D, alignment?: Vector2D)
---@field SetSlotPadding fun(self, padding_horizontal?: Vector2D, padding_vertical?: Vector2D)
---@field SetSlotSize fun(self, size?: number, slate_size_rule?: number)
---@field SetVisibility fun(self, visibility: number)
---@field SpawnWidget3D fun(self, location?: Vector, rotation?: Rotator, widget_space?: number, auto_size?: boolean, size?: Vector2D, auto_repaint_rate?: number, pivot?: Vector2D): Widget3D?
---@field UnbindBlueprintEventDispatcher fun(self, dispatcher_name: string, callback?: function)

---@class Widget3D: Actor global exact
---@field GetWidget fun(self): Widget?
---@field Repaint fun(self)
---@field SetAutoRepaintRate fun(self, rate: number)

---@class AimMode global
---@names ADS None Zoomed ZoomedFar ZoomedZoom

---@class AnimationSlotType global
---@names FullBody Head UpperBody

---@class AssetType global
---@names Animation Blueprint Map Material Other Particle SkeletalMesh Sound StaticMesh

---@class AttachmentRule global
---@names KeepRelative KeepWorld SnapToTarget

---@class AttenuationFunction global
---@names Inverse Linear Logarithmic LogReverse NaturalSound

---@class BlendMode global
---@names Additive AlphaBlend AlphaComposite AlphaHoldout Masked MaskedDistanceField MaskedDistanceFieldShadowed
---@names Modulate Opaque Translucent TranslucentAlphaOnly TranslucentAlphaOnlyWriteAlpha TranslucentDistanceField
---@names TranslucentDistanceFieldShadowed

---@class CCDMode global
---@names Auto Disabled Enabled

---@class CameraMode global
---@names FPSOnly FPSTPS TPSOnly

---@class CollisionChannel global
---@names All Foliage Mesh Pawn PhysicsBody Vehicle Water WorldDynamic WorldStatic

---@class CollisionType global
---@names Auto IgnoreOnlyPawn NoCollision Normal StaticOnly

---@class ConstraintMotion global
---@names Free Limited Locked

---@class CursorType global
---@names CardinalCross Crosshairs Default EyeDropper GrabHand GrabHandClosed Hand None ResizeLeftRight ResizeSouthEast
---@names ResizeSouthWest ResizeUpDown SlashedCircle TextEditBeam

---@class DamageType global
---@names Explosion Fall Melee Punch RunOverProp RunOverVehicle Shot Unknown

---@class DatabaseEngine global
---@names MySQL PostgreSQL SQLite

---@class DifferentialType global
---@names AllWheelDrive FrontWheelDrive RearWheelDrive Undefined

---@class FallingMode global
---@names Climbing Falling HighFalling Jumping None Parachuting SkyDiving Vaulting

---@class FontType global
---@names GothicA1 OpenSans Oswald PoiretOne Roboto RobotoMono

---@class GaitMode global
---@names None Sprinting Walking

---@class GizmoAlignSpace global
---@names Local World

---@class GizmoTransformMode global
---@names Rotation Scale Translation

---@class GrabMode global
---@names Auto Disabled Enabled

---@class HTTPMethod global
---@names DELETE GET HEAD OPTIONS PATCH POST PUT

---@class HandlingMode global
---@names Barrel Box DoubleHandedMelee DoubleHandedWeapon SingleHandedMelee SingleHandedWeapon Throwable Torch

---@class HighlightMode global
---@names Always OnlyHidden OnlyVisible

---@class ImageFormat global
---@names BMP JPEG PNG

---@class InputEvent global
---@names Pressed Released

---@class KeyModifier global
---@names CapsLocked LeftAltDown LeftCommandDown LeftControlDown LeftShiftDown None RightAltDown RightCommandDown
---@names RightControlDown RightShiftDown

---@class KeyboardLayout global
---@names AZERTY QWERTY QWERTZ Unknown

---@class LightProfile global
---@names Arrow_Star Arrow_Up Beam_01 Beam_02 Beam_03 Beam_04 Beam_05 Beam_06 Beam_07 Beam_08 Beam_LED_01 Beam_LED_02
---@names Beam_LED_03 Beam_LED_04 Beam_LED_05 Beam_LED_06 Beam_LED_07 Bow Capped_01 Capped_02 None Shattered_01
---@names Shattered_02 Shattered_03 Shattered_04 Shattered_05 SpotLight_01 SpotLight_02 SpotLight_03 SpotLight_04
---@names Spreadout_01 Spreadout_02 Spreadout_03 Spreadout_04 Star_Bow Star_Burst_01 Star_Burst_02 Star_Burst_03
---@names Star_Burst_04 Star_Burst_05 Star_Burst_06 Star_Burst_07 Star_Burst_08 Star_X_01 Star_X_02 Wall_Boomerang
---@names Wall_Inverted_V Wall_Star_T Wing_6 Wing_V_01 Wing_V_02

---@class LightType global
---@names Point Rect Spot

---@class LogType global
---@names Chat Debug Display Error Fatal Scripting ScriptingError ScriptingWarn Success Verbose Warning WebUI

---@class NativeWidget global
---@names BackgroundBlur Border Button CanvasPanel CheckBox ComboBox EditableText EditableTextMultiLine GridPanel
---@names HorizontalBox Image Overlay ProgressBar RichTextBlock ScaleBox ScrollBox SizeBox Slider SpinBox Text TextBox
---@names TextBoxMultiLine UniformGridPanel VerticalBox WrapBox

---@class NotificationType global
---@names Error Fatal Info Success Warning

---@class PackageType global
---@names All CModule GameMode LoadingScreen Map Script

---@class Reliability global
---@names Reliable Unreliable

---@class SkyMode global
---@names DynamicClouds2D NoClouds Space StaticClouds VolumetricAurora VolumetricClouds

---@class SoundLoopMode global
---@names Default Forever Never

---@class SoundType global
---@names Ambient Music SFX UI

---@class SpawnMode global
---@names AfterConstructor Immediate Manual

---@class StanceMode global
---@names Crouching None Standing

---@class SteeringType global
---@names Ackermann AngleRatio SingleAngle

---@class SurfaceType global
---@names Air Carpet Concrete Default Flesh Glass Grass Gravel Ground Ice MetalHeavy MetalLight Mud Plastic Rock Rubber
---@names Sand Snow Thump Water WoodHeavy WoodLight

---@class SuspensionSweepShape global
---@names Raycast Shapecast Spherecast

---@class SwimmingMode global
---@names None Surface Underwater

---@class TextRenderAlignCamera global
---@names AlignCameraRotation FaceCamera Unaligned

---@class TextRenderBevelType global
---@names Concave Convex Engraved HalfCircle Linear OneStep TwoSteps

---@class TextRenderHorizontalAlignment global
---@names Center Left Right

---@class TextRenderRenderingType global
---@names Lit Unlit UnlitCameraAligned UnlitCameraAlignedDepth

---@class TextRenderVerticalAlignment global
---@names Bottom Center QuadTop Top

---@class TraceMode global
---@names DrawDebug ReturnEntity ReturnItem ReturnNames ReturnPhysicalMaterial ReturnUV TraceComplex TraceOnlyVisibility

---@class TriggerType global
---@names Box Sphere

---@class VOIPSetting global
---@names Both ListenOnly None SpeakOnly

---@class ViewMode global
---@names FPS TopDown TPS1 TPS2 TPS3

---@class WeatherType global
---@names ClearSkies Cloudy Foggy Overcast PartlyCloudy Rain RainLight RainThunderstorm SandDustCalm SandDustStorm Snow
---@names SnowBlizzard SnowLight

---@class WebUIKeyType global
---@names Char Down Up

---@class WebUIModifier global
---@names AltDown AltgrDown CapsLockOn CommandDown ControlDown IsKeyPad IsLeft IsRepeat IsRight LeftMouseButton
---@names MiddleMouseButton None NumLockOn RightMouseButton ShiftDown

---@class WebUIMouseType global
---@names Left Middle Right

---@class WidgetHorizontalAlignment global
---@names Center Fill Left Right

---@class WidgetSizeRule global
---@names Automatic Fill

---@class WidgetSpace global
---@names Screen World

---@class WidgetVerticalAlignment global
---@names Bottom Center Fill Top

---@class WidgetVisibility global
---@names Hidden Visible VisibleNotHitTestable
