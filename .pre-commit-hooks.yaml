- id: gimbal
  name: gimbal
  description: Find unit, wrapping and orientation bugs in Lua.
  entry: gimbal lint --force-exclude
  language: golang
  files: (?i)\.(lua|luau|luah|script|gui_script|render_script|p8|xml)$
  # One process sees every file, and uses all cores itself.
  require_serial: true
