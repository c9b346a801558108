---@profile lua plain Lua
---@loader require module
---@loader dofile path
---@loader loadfile path

-- The standard library. With no known dialect, a script has all that any standard Lua has.

---@class _G complete
---@names _G _VERSION arg
---@field assert fun(value, ...)
---@field collectgarbage fun(option?: string, ...)
---@field error fun(message?, level?: number)
---@field getmetatable fun(value)
---@field setmetatable fun(t: table, metatable?: table)
---@field ipairs|pairs fun(t: table)
---@field next fun(t: table, key?)
---@field pcall fun(f, ...): boolean
---@field xpcall fun(f, handler, ...): boolean
---@field print fun(...): nil
---@field rawequal fun(a, b): boolean
---@field rawget fun(t: table, key)
---@field rawset fun(t: table, key, value)
---@field require fun(name, ...)
---@field select fun(index: number|"#", ...)
---@field tonumber fun(value, base?: number): number?
---@field tostring|type fun(value): string

---@class math global complete
---@field pi number
---@field huge number
---@field sin fun(angle: radians): number -1..1 does=sin
---@field cos fun(angle: radians): number -1..1 does=cos
---@field tan fun(angle: radians): number does=tan
---@field asin fun(x: number -1..1): radians -pi/2..pi/2 bounded does=asin
---@field acos fun(x: number -1..1): radians 0..pi bounded does=acos
---@field atan fun(x: number): radians -pi/2..pi/2 bounded does=atan
---@field rad fun(angle: degrees): radians does=rad
---@field deg fun(angle: radians): degrees does=deg
---@field sqrt fun(x: number 0..inf): number 0..inf does=sqrt
---@field abs fun(x: number): number 0..inf does=abs
---@field floor fun(x: number): integer does=floor
---@field ceil fun(x: number): integer does=ceil
---@field exp fun(x: number): number 0..inf does=exp
---@field log fun(x: number, base?: number): number does=log
---@field fmod fun(x: number, y: number): number does=fmod
---@field frexp fun(x: number): number, integer pure
---@field ldexp fun(x: number, exponent: number): number pure
---@field modf fun(x: number): number, number pure
---@field min fun(x: number, ...: number): number does=min
---@field max fun(x: number, ...: number): number does=max
---@field random fun(): number 0..1 does=random
---@field random fun(lo: integer, hi?: integer): integer does=random
---@field randomseed fun(seed?: number, more?: number)

---@class string global complete
---@field byte fun(s: string, first?: number, last?: number)
---@field char fun(...: number): string pure
---@field find fun(s: string, pattern: string, start?: number, plain?)
---@field format fun(s: string, ...): string pure
---@field gmatch fun(s: string, pattern: string, start?: number)
---@field gsub fun(s: string, pattern: string, replacement: string|table|function, most?: number): string, integer
---@field len fun(s: string): integer pure
---@field lower|upper|reverse fun(s: string): string pure
---@field match fun(s: string, pattern: string, start?: number)
---@field rep fun(s: string, count: number, separator?: string): string pure
---@field sub fun(s: string, first: number, last?: number): string pure

---@class table global complete
---@field concat fun(list: table, separator?: string, first?: number, last?: number): string pure
---@field insert fun(list: table, value): nil
---@field insert fun(list: table, position: number, value): nil
---@field remove fun(list: table, position?: number)
---@field sort fun(list: table, less?: function): nil

---@class coroutine global complete
---@names create resume running status wrap yield

---@class os global complete
---@field clock fun(): number clock
---@field time fun(date?: table): number clock
---@names date difftime

---@class debug global
---@names traceback

---@dialects 5.1 5.2 5.3 5.4 5.5 luajit
---@class _G
---@names dofile load loadfile
---@class string
---@names dump
---@class os
---@names execute exit getenv remove rename setlocale tmpname
---@class debug
---@names debug gethook getinfo getlocal getmetatable getregistry getupvalue sethook setlocal setmetatable setupvalue
---@class io global complete
---@names close flush input lines open output popen read stderr stdin stdout tmpfile type write
---@class package global
---@names config cpath loaded loadlib path preload

---@dialects 5.1 5.2 luajit luau cfx
---@class math
---@field atan2 fun(y: number, x: number): radians -pi..pi does=atan2

-- Lua 5.3 and 5.4 keep these in their usual builds.
---@dialects 5.1 5.2 5.3 5.4 luajit luau
---@class math
---@field pow fun(x: number, y: number): number does=pow
---@field cosh|sinh|tanh|log10 fun(x: number): number pure

---@dialects 5.1 5.2 luajit luau
---@class _G
---@field unpack fun(list: table, first?: number, last?: number)
---@names loadstring
---@class table
---@names maxn

---@dialects 5.1 5.2 luajit
---@class _G
---@names module
---@class package
---@names loaders seeall

---@dialects 5.1 luajit luau
---@class _G
---@names getfenv setfenv gcinfo newproxy
---@class table
---@names foreach foreachi getn

---@dialects 5.1 luajit
---@class math
---@field mod fun(x: number, y: number): number does=fmod
---@class string
---@names gfind
---@class table
---@names setn
---@class debug
---@names getfenv setfenv

-- LuaJIT has these if it was built for 5.2 compatibility, as many hosts' are.
---@dialects 5.2 5.3 5.4 5.5 luajit luau
---@class _G
---@field rawlen fun(t): integer
---@class table
---@field pack fun(...): table
---@field unpack fun(list: table, first?: number, last?: number)

---@dialects 5.2 5.3 5.4 5.5 luajit
---@class package
---@names searchers searchpath
---@class debug
---@names getuservalue setuservalue upvalueid upvaluejoin

---@dialects 5.2 5.3 5.4 5.5
---@class _G
---@names _ENV

---@dialects 5.2 5.3 luau
---@class bit32 global
---@names arshift band bnot bor btest bxor extract lrotate lshift replace rrotate rshift

---@dialects 5.3 5.4 5.5 luajit luau
---@class table
---@names move
---@class coroutine
---@names isyieldable

---@dialects 5.3 5.4 5.5 luau
---@class string
---@names pack packsize unpack
---@class utf8 global
---@names char charpattern codepoint codes len offset

---@dialects 5.3 5.4 5.5
---@class math
---@field atan fun(y: number, x: number): radians -pi..pi does=atan2
---@field maxinteger integer
---@field mininteger integer
---@field tointeger fun(x): integer? pure
---@field type fun(x): string? pure
---@names ult

---@dialects 5.4 5.5 luau
---@class _G
---@names warn
---@class coroutine
---@names close

---@dialects 5.5
---@class table
---@field create fun(items: number, fields?: number): table pure

---@dialects luajit
---@class bit global
---@names arshift band bnot bor bswap bxor lshift rol ror rshift tobit tohex
---@class jit global
---@names arch flush off on opt os security status version version_num
---@class table
---@names new clear
---@module ffi any
---@module bit bit
---@module jit jit
---@module jit.opt any
---@module jit.util any
---@module jit.profile any
---@module table.new any
---@module table.clear any
---@module string.buffer any

---@dialects luau
---@class _G
---@names typeof buffer vector
---@class math partial
---@field clamp fun(x: number, lo: number, hi: number): number does=clamp
---@field sign fun(x: number): number -1..1 does=sign
---@field round fun(x: number): integer does=round
---@field lerp fun(from: number, to: number, t: number): number does=lerp
---@names noise map isnan isinf isfinite
---@class string
---@names split
---@class table
---@names clear clone create find freeze isfrozen

---@dialects all
---@module math math
---@module string string
---@module table table
