package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gimbal-lua/gimbal/cmd/internal/suggest"
)

// choice is a flag that takes one of a fixed set of words.
type choice struct {
	value   *string
	allowed []string
}

func (c choice) String() string { return *c.value }
func (c choice) Type() string   { return "name" }

func (c choice) Set(word string) error {
	if !slices.Contains(c.allowed, word) {
		return errors.New(suggest.Hint(word, c.allowed))
	}
	*c.value = word
	return nil
}

// choiceFlag adds a flag that stores one of allowed in value, whose present
// content is the default. It lists the words in the help and completes them.
func choiceFlag(cmd *cobra.Command, value *string, name, usage string, allowed ...string) {
	cmd.Flags().Var(choice{value, allowed}, name, usage+": "+suggest.List(allowed))
	completeFlag(cmd, name, allowed)
}

func completeFlag(cmd *cobra.Command, name string, words []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}

// explainFlagError adds a suggestion to an unknown flag, and a pointer to the help.
func explainFlagError(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
		if near := suggest.Nearest(unknown.GetSpecifiedName(), names); near != "" {
			return fmt.Errorf("%w; did you mean --%s?", err, near)
		}
	}
	if _, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return err
	}
	return fmt.Errorf("%w; see \"%s --help\"", err, cmd.CommandPath())
}
