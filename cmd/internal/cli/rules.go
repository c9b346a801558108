package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/gimbal-lua/gimbal/cmd/internal/config"
	"github.com/gimbal-lua/gimbal/cmd/internal/report"
	"github.com/gimbal-lua/gimbal/rules"
)

func init() { register(newRulesCommand) }

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "rules [NAME]",
		Short:     "List the rules, or explain one",
		Long:      "List the rules, or those of one group, or explain one rule with a bad and a good example.",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: config.RuleNames(),
		RunE: func(cmd *cobra.Command, args []string) error {
			text, err := describeRules(args)
			if err == nil {
				_, err = io.WriteString(cmd.OutOrStdout(), text)
			}
			return err
		},
	}
}

func describeRules(names []string) (string, error) {
	if len(names) == 0 {
		return report.RuleList(rules.All()), nil
	}
	if rule := rules.Named(names[0]); rule != nil {
		return report.RuleText(rule), nil
	}
	group, err := config.RulesNamed(names[0])
	return report.RuleList(group), err
}
