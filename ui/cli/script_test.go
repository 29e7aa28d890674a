package cli_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/repwright/repwright/loopback"
	"github.com/repwright/repwright/ui/cli"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"repwright": func() { os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:]})) },
		"repwright-desktop": func() {
			os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:], Editor: announceEditor}))
		},
	})
}

func announceEditor(_ context.Context, file string, _ loopback.Extensions) error {
	_, err := fmt.Printf("editing %q\n", file)
	return err
}

// TestScripts runs testdata/*.txtar. Besides testscript's own commands, a script has:
//
//	status N PROGRAM ARG...  runs the program, which must exit with status N
//	json PATH REGEXP         standard output is one JSON value, and the part at PATH (a/0/b) matches whole
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": expectStatus, "json": expectJSON},
	})
}

func expectStatus(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func expectJSON(ts *testscript.TestScript, negated bool, args []string) {
	if len(args) != 2 {
		ts.Fatalf("usage: json PATH REGEXP")
	}
	var part json.RawMessage
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &part))
	for step := range strings.SplitSeq(args[0], "/") {
		if part = jsonChild(part, step); part == nil {
			ts.Fatalf("%s: there is no %q", args[0], step)
		}
	}
	compact, err := json.Marshal(part)
	ts.Check(err)
	text := string(compact)
	if text[0] == '"' {
		ts.Check(json.Unmarshal(compact, &text))
	}
	matched, err := regexp.MatchString("^(?s:"+args[1]+")$", text)
	ts.Check(err)
	if matched == negated {
		ts.Fatalf("%s is %s", args[0], compact)
	}
}

func jsonChild(parent json.RawMessage, step string) json.RawMessage {
	var members map[string]json.RawMessage
	if json.Unmarshal(parent, &members) == nil {
		return members[step]
	}
	var items []json.RawMessage
	if i, err := strconv.Atoi(step); err == nil && json.Unmarshal(parent, &items) == nil && i < len(items) {
		return items[i]
	}
	return nil
}
