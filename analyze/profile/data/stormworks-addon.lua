---@profile stormworks-addon Stormworks addon
---@variant stormworks
---@include lua
---@dialect 5.3
---@marker playlist.xml
---@telltale 4 g_savedata onCustomCommand server.announce server.getPlayerPos server.getPlayers server.getVehiclePos
---@telltale 4 server.getObjectPos server.notify server.spawnObject server.getAddonIndex server.setPopupScreen
---@telltale 4 matrix.rotationToFaceXZ onVehicleSpawn onVehicleLoad property.checkbox property.slider
---@telltale 2 matrix.translation matrix.position
---@loader require text _build/libs
---@part api/stormworks-addon.lua
---@world left up=+y forward=+z

---@callback fixed fun(game_ticks: number) onTick
---@callback event httpReply onButtonPress onCharacterPickup onCharacterSit onCharacterUnsit onChatMessage
---@callback event onClearOilSpill onCreate onCreaturePickup onCreatureSit onCreatureUnsit onCustomCommand onDestroy
---@callback event onEquipmentDrop onEquipmentPickup onFireExtinguished onForestFireExtinguished onForestFireSpawned
---@callback event onGroupSpawn onMeteor onObjectLoad onObjectUnload onOilSpill onPlayerDie onPlayerJoin onPlayerLeave
---@callback event onPlayerRespawn onPlayerSit onPlayerUnsit onSpawnAddonComponent onToggleMap onTornado onTsunami
---@callback event onVehicleDamaged onVehicleDespawn onVehicleLoad onVehicleSpawn onVehicleTeleport onVehicleUnload
---@callback event onVolcano onWhirlpool

---@class _G partial
---@names g_savedata

---@class debug
---@field log fun(...): nil

---@class property global
---@field checkbox fun(label: string, default?): boolean
---@field slider fun(label: string, lo: number, hi: number, step: number, default: number): number

---@class Transform matrix

---@class matrix global complete
---@field identity fun(): Transform pure
---@field translation fun(x: number, y: number, z: number): Transform pure
---@field position fun(m): number, number, number pure
---@field distance fun(a, b): number 0..inf pure
---@field multiply fun(a, b): Transform does=compose
---@field multiplyXYZW fun(m, x: number, y: number, z: number, w: number): number, number, number, number pure
---@field invert fun(m): Transform does=inverse
---@field transpose fun(m): Transform pure
---@field rotationX fun(angle: radians pitch): Transform pure
---@field rotationY fun(angle: radians yaw): Transform pure
---@field rotationZ fun(angle: radians roll): Transform pure
---@field rotationToFaceXZ fun(x: number, z: number): Transform pure

---@class server global
---@field getPlayerPos|getObjectPos fun(id: number): Transform pose, boolean
---@field getVehiclePos fun(id: number, ...): Transform pose, boolean
---@field getPlayerLookDirection fun(id: number): number -1..1, number -1..1, number -1..1, boolean
---@field getTimeMillisec fun(): number clock
