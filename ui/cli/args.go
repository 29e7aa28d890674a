package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/repwright/repwright/internal/text/suggest"
)

// needs checks a command's arguments against their names in its help. A last name that ends in "..." takes
// one or more.
func needs(names ...string) cobra.PositionalArgs {
	open := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			missing := strings.TrimSuffix(strings.Join(names[len(args):], " and "), "...")
			return fmt.Errorf("%s needs %s", cmd.Name(), missing)
		case len(args) > len(names) && !open:
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		return nil
	}
}

// choiceFlag adds a flag that takes one of a few words. The first is the default.
func choiceFlag(cmd *cobra.Command, target *string, name, usage string, words ...string) {
	*target = words[0]
	cmd.Flags().Var(choice{target, words}, name, usage)
	// This fails only for a flag that is missing or already has completions.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

type choice struct {
	target *string
	words  []string
}

func (c choice) String() string { return *c.target }
func (c choice) Type() string   { return strings.Join(c.words, "|") }

func (c choice) Set(word string) error {
	if !slices.Contains(c.words, word) {
		return fmt.Errorf("it takes one of %s%s", strings.Join(c.words, ", "), suggest.Hint(word, c.words))
	}
	*c.target = word
	return nil
}

// suggestFlag adds the nearest real flag to the complaint about an unknown one.
func suggestFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	typed := "--" + unknown.GetSpecifiedName()
	var known []string
	cmd.Flags().VisitAll(func(f *pflag.Flag) { known = append(known, "--"+f.Name) })
	return fmt.Errorf("unknown flag %s%s", typed, suggest.Hint(typed, known))
}
