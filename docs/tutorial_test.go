//go:build unix

package docs_test

import (
	"bufio"
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/repwright/repwright/ui/cli"
)

// TestMain puts this binary on PATH as repwright.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"repwright": func() { os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:]})) },
	})
}

var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")

// TestTheTutorialWorksAsWritten follows the page. A console block holds commands and their output. Any other
// block starts with a comment that names a file, which it creates, continues or patches.
func TestTheTutorialWorksAsWritten(t *testing.T) {
	page, err := os.ReadFile("tutorial.md")
	check(t, err)
	clone, err := filepath.Abs("..")
	check(t, err)
	t.Setenv("REPWRIGHT", clone)
	// Building this test has fetched the packages, but `go get` also reads go.mod files that no build does.
	run(t, "go mod graph", "")
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOSUMDB", "off")
	// Go ignores a failed look-up under GOPROXY=off, but not one by git, as a reader's would be. Git may use no network.
	t.Setenv("GONOPROXY", "github.com/repwright")
	t.Setenv("GIT_ALLOW_PROTOCOL", "none")
	t.Chdir(t.TempDir())

	localize := freeAddresses(t)
	blocks := codeBlock.FindAllStringSubmatch(string(page), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no code")
	}
	for _, block := range blocks {
		if language, text := block[1], block[2]; language != "console" {
			writeFile(t, language, localize(text))
			continue
		}
		for _, step := range strings.Split("\n"+block[2], "\n$ ")[1:] {
			command, output, _ := strings.Cut(localize(step), "\n")
			run(t, command, output)
		}
	}
}

func writeFile(t *testing.T, language, block string) {
	comment, text, _ := strings.Cut(block, "\n")
	name, continued := strings.CutSuffix(strings.TrimLeft(comment, "#/ "), ", continued")
	if continued || language == "diff" {
		old, err := os.ReadFile(name)
		check(t, err)
		if continued {
			text = string(old) + text
		} else {
			removed, added, _ := strings.Cut(text[1:], "\n+")
			if !strings.Contains(string(old), removed) {
				t.Fatalf("%s has no line %q", name, removed)
			}
			text = strings.Replace(string(old), removed+"\n", added, 1)
		}
	}
	check(t, os.WriteFile(name, []byte(text), 0o600))
}

func run(t *testing.T, command, want string) {
	var got string
	if command, background := strings.CutSuffix(command, " &"); background {
		got = start(t, command, strings.TrimSpace(want) != "")
	} else {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
		defer cancel()
		cmd := exec.CommandContext(ctx, "sh", "-c", command)
		cmd.WaitDelay = time.Second
		output, err := cmd.CombinedOutput()
		if got = string(output); err != nil {
			t.Fatalf("$ %s\n%s%v", command, got, err)
		}
	}
	// "..." stands for any text, and any run of white space for any other.
	pattern := strings.ReplaceAll(regexp.QuoteMeta(strings.Join(strings.Fields(want), " ")), `\.\.\.`, ".*")
	pattern = strings.NewReplacer(" .*", ".*", ".* ", ".*").Replace(pattern)
	if !regexp.MustCompile(pattern).MatchString(strings.Join(strings.Fields(got), " ")) {
		t.Fatalf("$ %s\n%s\nbut the page shows:\n%s", command, got, want)
	}
}

// start runs a command until the test ends. If it prints, start waits for its first line and returns that.
func start(t *testing.T, command string, prints bool) string {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+command)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	cmd.Stderr = cmd.Stdout
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed, so this is always an error
	if !prints {
		return ""
	}
	line, err := bufio.NewReader(stdout).ReadString('\n')
	check(t, err)
	return line
}

var pageAddress = regexp.MustCompile(`127\.0\.0\.1:7\d{3}\b`)

// freeAddresses returns a function that replaces the page's addresses by free ones. It picks each when it first meets
// it, so that other tests have little time to take the port.
func freeAddresses(t *testing.T) func(string) string {
	picked := map[string]string{}
	return func(text string) string {
		return pageAddress.ReplaceAllStringFunc(text, func(address string) string {
			switch {
			case picked[address] != "":
			case address == "127.0.0.1:7780":
				picked[address] = freeTCP(t)
			default:
				picked[address] = freeUDP(t)
			}
			return picked[address]
		})
	}
}

func freeUDP(t *testing.T) string {
	socket, err := net.ListenPacket("udp", "127.0.0.1:0")
	check(t, err)
	defer socket.Close()
	return socket.LocalAddr().String()
}

func freeTCP(t *testing.T) string {
	socket, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer socket.Close()
	return socket.Addr().String()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
