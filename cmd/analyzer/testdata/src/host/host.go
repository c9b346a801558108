package host

import lua "github.com/yuin/gopher-lua"

const notLua = "x, y = math.cos(1) math.sin(1)"

func Run(name string) {
	L := lua.NewState()
	L.SetGlobal("prints", 1)
	L.DoString("function helpers() end")
	L.DoString("prints(helpers())")
	L.DoString(`os.setenv("V", _GOPHER_LUA_VERSION)`)
	L.DoString("prnt(1)")                                       // want `prnt.*\[undefined-name\]`
	L.LoadString("s = \"\\n\"\nx, y = math.cos(1) math.sin(1)") // want `comma`
	L.DoString("goto done\n::done::")
	L.DoString("x = 7 // 2") // want `\[syntax\]`
	L.DoString("print(" + name + ")")
	L.DoString(`return math.atan(prints, 2)`) // want `\[atan-dialect\]`

	changed := "x ="
	changed += "1"
	L.DoString(changed)
}
