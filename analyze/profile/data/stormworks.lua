---@profile stormworks Stormworks
---@include lua
---@dialect 5.3
---@extension .luah
---@telltale 4 input.getNumber input.getBool output.setNumber output.setBool property.getNumber property.getBool
---@telltale 4 property.getText screen.setColor screen.drawLine screen.drawText screen.drawRectF screen.drawRect
---@telltale 4 screen.drawCircle screen.drawClear screen.drawMap map.mapToScreen map.screenToMap async.httpGet
---@telltale 4 LifeBoatAPI __LB_SIMULATOR_ONLY__ onLBSimulatorTick @endsection
---@telltale 2 .getNumber .setNumber .getBool .setBool .drawRectF .drawTriangleF
---@telltale 2 onTick( onDraw(
---@telltale 1 .drawText .drawClear
---@loader require text _build/libs
---@world left up=+y forward=+z

-- Microcontroller scripts. No call carries a unit: that depends on what is wired to the channel.

---@unavailable assert collectgarbage dofile error getmetatable setmetatable load loadfile loadstring pcall xpcall print
---@unavailable rawequal rawget rawlen rawset select unpack coroutine io os package utf8 bit32 debug.traceback
---@unavailable _G _VERSION math.pow math.log10 math.cosh math.sinh math.tanh math.frexp math.ldexp

---@callback fixed fun() onTick onDraw
---@callback event fun(port: number, request: string, response: string) httpReply

---@class debug
---@field log fun(...): nil

---@class input global complete
---@field getNumber fun(channel: integer 1..32): number in=onTick
---@field getBool fun(channel: integer 1..32): boolean in=onTick

---@class output global complete
---@field setNumber fun(channel: integer 1..32, value?: number): nil in=onTick
---@field setBool fun(channel: integer 1..32, value?): nil in=onTick

---@class property global complete
---@field getNumber fun(label: string): number
---@field getBool fun(label: string): boolean
---@field getText fun(label: string): string

---@class async global complete
---@field httpGet fun(port: number, request: string): nil

---@class screen global complete
---@field getWidth|getHeight fun(): number 1..inf in=onDraw
---@params colour r: number, g: number, b: number, a?: number
---@field setColor|setMapColorOcean|setMapColorShallows|setMapColorLand|setMapColorGrass fun($colour): nil in=onDraw
---@field setMapColorSand|setMapColorSnow|setMapColorRock|setMapColorGravel fun($colour): nil in=onDraw
---@field drawClear fun(): nil in=onDraw
---@field drawLine fun(x1: number, y1: number, x2: number, y2: number): nil in=onDraw
---@field drawCircle|drawCircleF fun(x: number, y: number, radius: number): nil in=onDraw
---@field drawRect|drawRectF fun(x: number, y: number, width: number, height: number): nil in=onDraw
---@field drawTriangle|drawTriangleF fun(x1: number, y1: number, x2: number, y2: number, x3: number, y3: number): nil in=onDraw
---@field drawText fun(x: number, y: number, text): nil in=onDraw
---@field drawTextBox fun(x: number, y: number, width: number, height: number, text, hAlign?: number, vAlign?: number): nil in=onDraw
---@field drawMap fun(x: number, y: number, zoom: number): nil in=onDraw

---@class map global complete
---@params mapView mapX: number, mapY: number, zoom: number, width: number, height: number
---@field screenToMap fun($mapView, pixelX: number, pixelY: number): number, number pure
---@field mapToScreen fun($mapView, worldX: number, worldY: number): number, number pure
