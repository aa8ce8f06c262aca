package cli

import (
	"flag"
	"fmt"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
)

// parseFlags sets the flags in args, wherever they stand before a "--", and
// returns the other words. [flag.FlagSet.Parse] stops at the first of those.
func parseFlags(flags *flag.FlagSet, args []string) ([]string, error) {
	var rest []string
	for i := 0; i < len(args); i++ {
		if args[i] == "--" {
			return append(rest, args[i+1:]...), nil
		}
		if !isFlag(args[i]) {
			rest = append(rest, args[i])
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		f := flags.Lookup(name)
		switch {
		case f == nil && (name == "h" || name == "help"):
			return nil, flag.ErrHelp
		case f == nil:
			return nil, Misusef("unknown flag --%s%s", name, DidYouMean("--"+name, flagNames(flags)))
		case hasValue:
		case isSwitch(f):
			value = "true"
		case i+1 == len(args):
			return nil, Misusef("--%s needs a value", name)
		default:
			i++
			value = args[i]
		}
		if err := flags.Set(name, value); err != nil {
			return nil, Misusef("invalid value %q for --%s: %s", value, name, whyInvalid(f, err))
		}
	}
	return rest, nil
}

// whyInvalid improves on "parse error", which is all that the standard kinds of flag say.
func whyInvalid(f *flag.Flag, err error) string {
	if getter, ok := f.Value.(flag.Getter); ok {
		switch getter.Get().(type) {
		case bool:
			return "want true or false"
		case int, int64, uint, uint64:
			return "want a whole number"
		case float64:
			return "want a number"
		case time.Duration:
			return "want a duration such as 5s or 2m"
		}
	}
	return err.Error()
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// isSwitch reports whether f stands alone, with no value after it.
func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func flagNames(flags *flag.FlagSet) []string {
	var names []string
	flags.VisitAll(func(f *flag.Flag) { names = append(names, "--"+f.Name) })
	return append(names, "--help")
}

// DidYouMean returns an ending for an error about the unknown word, which
// offers the nearest of known. It is empty when none is near.
func DidYouMean(word string, known []string) string {
	const mostTypos = 2
	letters := len(strings.TrimLeft(word, "-"))
	nearest, fewest := "", min(mostTypos, letters/2)+1
	for _, candidate := range known {
		typos := levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(candidate))
		if letters > 2 && strings.HasPrefix(candidate, word) {
			typos = 0
		}
		if typos < fewest {
			nearest, fewest = candidate, typos
		}
	}
	if nearest == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}
