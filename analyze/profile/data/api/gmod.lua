-- The other functions of Garry's Mod that take or give an angle.

---@class _G
---@field ColorToHSL|ColorToHSV fun(color): degrees, number, number
---@field CreateParticleSystemNoEntity fun(effect: string, pos: Vector, ang?: Angle)
---@field GetGlobal2Angle fun(index: string, default?: Angle): Angle
---@field GetGlobalAngle fun(index: string, default: Angle): Angle
---@field HSLToColor fun(hue: degrees, saturation: number, lightness: number)
---@field HSVToColor fun(hue: degrees, saturation: number, value: number)
---@field HWBToColor fun(hue: degrees, whiteness: number, blackness: number)
---@field Matrix fun(rows?): VMatrix
---@field ParticleEffect fun(particleName: string, position: Vector, angles: Angle, parent?)
---@field RenderDoF fun(origin: Vector, angle: Angle, usableFocusPoint: Vector, angleSize: number, radialSteps: number, passes: number, spin: boolean, inView, fov: degrees fov 0..180)
---@field RenderStereoscopy fun(viewOrigin: Vector, viewAngles: Angle)
---@field RenderSuperDoF fun(viewOrigin: Vector, viewAngles: Angle, viewFOV: degrees fov 0..180)
---@field SetGlobal2Angle|SetGlobalAngle fun(index, angle: Angle)

---@class bf_read
---@field ReadAngle fun(self): Angle

---@class cam
---@field ApplyShake fun(pos: Vector, angles: Angle, factor: number)

---@class CLuaLocomotion
---@field GetMaxYawRate fun(self): degrees_per_second
---@field SetMaxYawRate fun(self, yawRate?: degrees_per_second)

---@class CLuaParticle
---@field GetRoll fun(self): radians
---@field GetRollDelta fun(self): radians_per_second
---@field SetRoll fun(self, roll: radians)
---@field SetRollDelta fun(self, rollDelta: radians_per_second)

---@class CMoveData
---@field GetAbsMoveAngles|GetMoveAngles|GetOldAngles fun(self): Angle
---@field SetAbsMoveAngles fun(self, ang: Angle)
---@field SetMoveAngles fun(self, dir: Angle)
---@field SetOldAngles fun(self, aimAng: Angle)

---@class Color
---@field AddHue|SetHue fun(self, hue: degrees) common
---@field GetHue fun(self): degrees common
---@field ToHSL|ToHSV|ToHWB fun(self): degrees, number, number common

---@class constraint global
---@field AdvBallsocket fun(ent1, ent2, bone1: number, bone2: number, localPos1: Vector, localPos2?: Vector, forceLimit?: number, torqueLimit?: number, xMin: degrees, yMin: degrees, zMin: degrees, xMax: degrees, yMax: degrees, zMax: degrees, xFric?: number, yFric?: number, zFric?: number, onlyRotation?: number, noCollide?: number)
---@field Keepupright fun(ent, ang: Angle, bone: number, angularLimit: number)

---@class construct global
---@field Magnet fun(ply, pos: Vector, ang: Angle, model: string, material: string, key: number, maxObjects: number, strength: number, nopull?: number, allowrot?: number, startOn?: number, toggle: number, vel?: Vector, aVel?: Angle, frozen?: boolean)

---@class debugoverlay global
---@field Axis fun(origin: Vector, ang: Angle, size: number, lifetime?: number, ignoreZ?: boolean)
---@field BoxAngles fun(pos: Vector, mins: Vector, maxs: Vector, ang: Angle, lifetime?: number, color?)
---@field SweptBox fun(vStart: Vector, vEnd: Vector, vMins: Vector, vMaxs: Vector, ang: Angle, lifetime?: number, color?)

---@class DModelPanel
---@field GetLookAng fun(self): Angle
---@field SetLookAng fun(self, ang: Angle)

---@class DSprite
---@field GetRotation fun(self): degrees common
---@field SetRotation fun(self, ang: degrees) common

---@class duplicator global
---@field SetLocalAng fun(v: Angle)

---@class Entity
---@field AlignAngles fun(self, from: Angle, to: Angle): Angle
---@field GetBonePosition fun(self, boneIndex: number): Vector, Angle
---@field GetDTAngle fun(self, key: number): Angle
---@field GetLocalAngularVelocity|GetNetworkAngles|GetRenderAngles fun(self): Angle
---@field GetManipulateBoneAngles fun(self, boneID: number): Angle
---@field GetMomentaryRotButtonPos fun(self, turnAngle: Angle): number
---@field GetNetworkedAngle fun(self, key: string, fallback?: Angle): Angle
---@field GetPreferredCarryAngles fun(self, ply): Angle
---@field GetSequenceMovement fun(self, sequenceId: number, startCycle?: number, endCyclnde?: number): boolean, Vector, Angle
---@field GetSequenceMoveYaw fun(self, seq: number): degrees
---@field SetBonePosition fun(self, bone: number, pos: Vector, ang: Angle)
---@field SetDTAngle fun(self, key: number, ang: Angle)
---@field SetLocalAngularVelocity fun(self, angVel: Angle)
---@field SetNetworkAngles fun(self, angle: Angle)
---@field SetNetworked2Angle|SetNW2Angle|SetNWAngle fun(self, key: string, value: Angle)
---@field SetNetworkedAngle fun(self, key: string, value?: Angle)
---@field SetRagdollAng fun(self, boneid: number, pos: Angle)

---@class IGModAudioChannel
---@field Get3DCone fun(self): degrees, degrees, number
---@field Set3DCone fun(self, innerAngle: degrees, outerAngle: degrees, outerVolume: number)

---@class IRestore
---@field ReadAngle fun(self): Angle

---@class ISave
---@field WriteAngle fun(self, ang: Angle)

---@class motionsensor global
---@field BuildSkeleton fun(translator, player, rotation: Angle): Vector, Angle
---@field ProcessAngle fun(translator, sensor, pos: Vector, ang: Angle, special_vectors, boneid: number, v): boolean
---@field ProcessAnglesTable fun(translator, sensor, pos: Vector, rotation: Angle)

---@class net global
---@field ReadAngle fun(): Angle
---@field WriteAngle fun(angle: Angle)

---@class NPC
---@field GetIdealYaw fun(self): Yaw
---@field MoveClimbExec fun(self, destination: Vector, dir: Vector, distance: number, yaw: degrees, left: number)
---@field MoveClimbStart fun(self, destination: Vector, dir: Vector, distance: number, yaw: degrees)
---@field SetIdealYaw fun(self, angle: Yaw)
---@field SetIdealYawAndUpdate fun(self, angle: Yaw, speed?: number)

---@class PhysCollide
---@field TraceBox fun(self, origin: Vector, angles: Angle, rayStart: Vector, rayEnd: Vector, rayMins: Vector, rayMaxs: Vector): Vector, Vector, number

---@class PhysObj
---@field AlignAngles fun(self, from: Angle, to: Angle): Angle
---@field GetShadowAngles fun(self): Angle
---@field RotateAroundAxis fun(self, dir: Vector, ang: degrees): Angle common
---@field UpdateShadow fun(self, targetPosition: Vector, targetAngles: Angle, frameTime: number)

---@class Player
---@field GetPreferredCarryAngles fun(self, carryEnt): Angle
---@field GetPunchAngle|GetRenderAngles|GetViewPunchAngles|GetViewPunchVelocity fun(self): Angle
---@field SetViewPunchAngles fun(self, punchAngle: Angle)
---@field SetViewPunchVelocity fun(self, punchVel: Angle)

---@class ProjectedTexture
---@field GetHorizontalFOV|GetVerticalFOV fun(self): degrees fov 0..180
---@field SetHorizontalFOV fun(self, hFOV: degrees fov 0..180)
---@field SetVerticalFOV fun(self, vFOV: degrees fov 0..180)

---@class render
---@field DrawBox fun(position: Vector, angles: Angle, mins: Vector, maxs: Vector, color?)
---@field DrawWireframeBox fun(position: Vector, angle: Angle, mins: Vector, maxs: Vector, color?, writeZ?: boolean)

---@class Tool
---@field MakeGhostEntity fun(self, model: string, pos: Vector, angle: Angle)

---@class umsg global
---@field Angle fun(angle: Angle)

---@class util global
---@field AimVector fun(ViewAngles: Angle, ViewFOV: degrees fov 0..180, x: number, y: number, scrWidth: number, scrHeight: number): Vector
---@field IntersectRayWithOBB fun(rayStart: Vector, rayDelta: Vector, boxOrigin: Vector, boxAngles: Angle, boxMins: Vector, boxMaxs: Vector): Vector, Vector, number
---@field IsOBBIntersectingOBB fun(box1Origin: Vector, box1Angles: Angle, box1Mins: Vector, box1Maxs: Vector, box2Origin: Vector, box2Angles: Angle, box2Mins: Vector, box2Maxs: Vector, tolerance: number): boolean
---@field IsPointInCone fun(point: Vector, coneOrigin: Vector, coneAxis: Vector, coneSine: number -1..1, coneLength: number): boolean
---@field IsSphereIntersectingCone fun(sphereCenter: Vector, sphereRadius: number, coneOrigin: Vector, coneAxis: Vector, coneSine: number -1..1, coneCosine: number -1..1): boolean

---@class Vehicle
---@field CheckExitPoint fun(self, yaw: degrees, distance: number): Vector
---@field GetPassengerSeatPoint fun(self, role: number): Vector, Angle
---@field GetSteeringDegrees fun(self): degrees
---@field GetVehicleViewPosition fun(self, role?: number): Vector, Angle, degrees fov 0..180
---@field SetSteeringDegrees fun(self, steeringDegrees: degrees)

---@class VMatrix
---@field Rotate fun(self, rotation: Angle) common
