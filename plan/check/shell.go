package check

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxDepth   = 128 // of statements, where each && counts as a level
	maxScripts = 8   // the line itself and each "bash -c" in it

	expansion = "$_" // stands for a part of a word that is not known until it runs
	other     = ""   // a suspect that is no check
)

// suspects are the commands that may have given a non-zero status, in order.
// There are none where the status is always 0.
type suspects []string

// checks returns the suspects that are checks, unless another has the last word.
func (s suspects) checks() []string {
	if len(s) == 0 || s[len(s)-1] == other {
		return nil
	}
	return s.withoutOthers()
}

func (s suspects) withoutOthers() []string {
	return slices.DeleteFunc(slices.Clone(s), func(name string) bool { return name == other })
}

// shellOptions are those that decide whose status a script exits with.
type shellOptions struct{ errexit, pipefail bool }

// A reader follows exit statuses through a line.
type reader struct {
	shellOptions
	previous       suspects // of $?
	depth, scripts int
}

func (r *reader) script(text string) suspects {
	if r.scripts++; r.scripts > maxScripts || !worthParsing(text) {
		return suspects{other}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return suspects{other}
	}
	return r.sequence(file.Stmts)
}

func (r *reader) sequence(statements []*syntax.Stmt) suspects {
	var all suspects
	for i, statement := range statements {
		r.previous = r.statement(statement)
		if r.errexit || i == len(statements)-1 {
			all = append(all, r.previous...)
		}
	}
	return all
}

// subshell reads statements whose options do not outlast them.
func (r *reader) subshell(statements []*syntax.Stmt) suspects {
	defer func(outer shellOptions) { r.shellOptions = outer }(r.shellOptions)
	return r.sequence(statements)
}

func (r *reader) statement(s *syntax.Stmt) suspects {
	if s == nil || s.Background {
		return nil
	}
	if r.depth >= maxDepth {
		return suspects{other}
	}
	r.depth++
	found := r.command(s.Cmd)
	r.depth--
	if s.Negated {
		return suspects{other}
	}
	return found
}

func (r *reader) command(command syntax.Command) suspects {
	switch c := command.(type) {
	case *syntax.CallExpr:
		return r.call(c)
	case *syntax.BinaryCmd:
		return r.binary(c)
	case *syntax.Block:
		return r.sequence(c.Stmts)
	case *syntax.Subshell:
		return r.subshell(c.Stmts)
	case *syntax.TimeClause:
		return r.statement(c.Stmt)
	case *syntax.ForClause:
		return r.sequence(c.Do)
	case *syntax.WhileClause:
		return r.sequence(c.Do)
	case *syntax.IfClause:
		var branches suspects
		for ; c != nil; c = c.Else {
			r.previous = suspects{other}
			branches = either(branches, r.sequence(c.Then))
		}
		return branches
	case *syntax.CaseClause:
		var branches suspects
		for _, item := range c.Items {
			branches = either(branches, r.sequence(item.Stmts))
		}
		return branches
	default:
		return suspects{other}
	}
}

// either joins the suspects of two branches, of which one ran.
func either(a, b suspects) suspects {
	if len(a) > 0 && a[len(a)-1] == other {
		return a
	}
	return append(a, b...)
}

func (r *reader) binary(c *syntax.BinaryCmd) suspects {
	left := r.statement(c.X)
	r.previous = nil
	right := r.statement(c.Y)
	switch {
	case c.Op == syntax.OrStmt:
		if len(right) == 0 && !exits(c.Y) {
			return nil
		}
		// The status is non-zero only if both sides failed.
		if failed := append(left.checks(), right.checks()...); len(failed) > 0 {
			return failed
		}
		return suspects{other}
	case c.Op == syntax.AndStmt, r.pipefail:
		return append(left, right...)
	default:
		return right
	}
}

// exits reports whether a statement is an exit that passes on the last status.
func exits(s *syntax.Stmt) bool {
	call, ok := s.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && call.Args[0].Lit() == "exit" && passesStatusOn(call)
}

func passesStatusOn(exit *syntax.CallExpr) bool {
	if len(exit.Args) == 1 {
		return true
	}
	parameter, ok := exit.Args[1].Parts[0].(*syntax.ParamExp)
	return ok && parameter.Param != nil && parameter.Param.Value == "?"
}

func (r *reader) call(c *syntax.CallExpr) suspects {
	var substituted suspects
	for _, assignment := range c.Assigns {
		if assignment.Value != nil {
			r.expand(assignment.Value.Parts, &substituted)
		}
	}
	if len(c.Args) == 0 {
		return substituted // out=$(npm test) has the status of npm test
	}
	args := make([]string, len(c.Args))
	for i, word := range c.Args {
		args[i] = r.expand(word.Parts, &substituted)
	}
	args = unwrap(args)
	if name := nameOf(args); name != "" {
		return suspects{name}
	}
	switch programName(args[0]) {
	case "bash", "sh", "zsh", "dash":
		return r.shell(args[1:])
	case "set":
		r.set(args[1:])
		return nil
	case "exit":
		if passesStatusOn(c) {
			return distinct(r.previous)
		}
		if first(args[1:]) == "0" {
			return nil
		}
	case "echo", "printf", "true", ":", "sleep", "date", "popd", "tee", "tail", "head":
		return nil // as good as certain to work
	}
	return suspects{other}
}

// expand returns a word without its quotes, and reads the commands substituted in it.
func (r *reader) expand(parts []syntax.WordPart, substituted *suspects) string {
	var text strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(p.Value)
		case *syntax.SglQuoted:
			text.WriteString(p.Value)
		case *syntax.DblQuoted:
			text.WriteString(strings.ReplaceAll(r.expand(p.Parts, substituted), `\"`, `"`))
		case *syntax.CmdSubst:
			*substituted = r.subshell(p.Stmts)
			text.WriteString(expansion)
		default:
			text.WriteString(expansion)
		}
	}
	return text.String()
}

// shell reads the script of a "bash -c".
func (r *reader) shell(args []string) suspects {
	defer func(outer shellOptions) { r.shellOptions = outer }(r.shellOptions)
	r.shellOptions = shellOptions{}
	operands := r.set(args)
	hasScript := slices.ContainsFunc(args[:len(args)-len(operands)], func(arg string) bool {
		return isFlags(arg) && strings.Contains(arg, "c")
	})
	if !hasScript {
		return suspects{other}
	}
	return r.script(first(operands))
}

// set takes in options such as "-euo pipefail", and returns the arguments after them.
func (o *shellOptions) set(args []string) []string {
	for ; isFlags(first(args)) || strings.HasPrefix(first(args), "--"); args = args[1:] {
		flags := args[0]
		if !isFlags(flags) {
			continue
		}
		on := flags[0] == '-'
		if strings.Contains(flags, "e") {
			o.errexit = on
		}
		if strings.Contains(flags, "o") && len(args) > 1 {
			switch args = args[1:]; args[0] {
			case "errexit":
				o.errexit = on
			case "pipefail":
				o.pipefail = on
			}
		}
	}
	return args
}

func isFlags(arg string) bool {
	return len(arg) > 1 && (arg[0] == '-' || arg[0] == '+') && arg[1] != '-'
}
