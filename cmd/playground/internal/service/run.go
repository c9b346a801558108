package service

import (
	"errors"
	"strings"

	"github.com/gimbal-lua/gimbal/cmd/internal/interpret"
	"github.com/gimbal-lua/gimbal/cmd/internal/sim"
	"github.com/gimbal-lua/gimbal/emit/rt"
)

const (
	// mostPrinted keeps a loop that prints from flooding the page, which must stay free to stop it.
	mostPrinted = 2000
	// mostMemory is well within what a browser gives to WebAssembly.
	mostMemory = 256 << 20
)

func (s *Service) newLog() *sim.Log {
	return &sim.Log{Line: func(line string) {
		if s.printed++; s.printed <= mostPrinted {
			s.Print(strings.ToValidUTF8(line, "\ufffd"))
		} else if s.printed == mostPrinted+1 {
			s.Print("(the rest is not shown)")
		}
	}}
}

// run runs a plain script to its end. It has no limit on steps: the page ends the worker.
func (s *Service) run(doc document) (struct{}, error) {
	program, err := s.wholeProgramOf(doc, scriptName)
	if err != nil {
		return struct{}{}, err
	}
	log := s.newLog()
	defer log.Flush()
	machine, _, err := interpret.Start(program, rt.WithStdout(log), rt.WithStderr(log), rt.WithMemory(mostMemory))
	if machine != nil {
		machine.Close()
	}
	if exit, ok := errors.AsType[*rt.ExitError](err); ok && exit.Code == 0 {
		err = nil
	}
	return struct{}{}, err
}
