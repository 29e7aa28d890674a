//go:build unix

package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestALogWhoseReaderHasGoneEndsTheRun(t *testing.T) {
	t.Parallel()
	pipe := filepath.Join(t.TempDir(), "log")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Skip("no named pipes here:", err)
	}
	go func() {
		if reader, err := os.Open(pipe); err == nil { // returns once there is a writer
			reader.Close()
		}
	}()
	// The log must be longer than a pipe can hold.
	design := tempFile(t, "design.yaml", []byte(strings.Replace(servedDesign, "duration: 1s", "duration: 30s", 1)))
	if got := askJSON(t, "sim", design, "--log", pipe); !strings.Contains(got.Error, "broken pipe") {
		t.Errorf("sim gave %+v", got)
	}
}
