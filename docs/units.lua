---@meta

-- The types that gimbal's annotations use, for the Lua language server.

---@alias radians number
---@alias degrees number
---@alias turns number
---@alias radians_per_second number
---@alias degrees_per_second number
---@alias turns_per_second number

--- The length of a frame, in seconds.
---@alias dt number
