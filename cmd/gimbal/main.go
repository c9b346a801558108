// Gimbal lints Lua maths and compiles Lua to Go. Run "gimbal help" for its commands.
package main

import (
	"os"

	"github.com/gimbal-lua/gimbal/cmd/internal/cli"
	"github.com/gimbal-lua/gimbal/cmd/internal/collector"
)

func main() {
	collector.Tune()
	if isVetCall(os.Args[1:]) {
		runAsVetTool(os.Args[1:])
		return
	}
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
