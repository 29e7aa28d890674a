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

func TestAStreamThatCannotBeWrittenStopsTheRun(t *testing.T) {
	t.Parallel()
	design := tempFile(t, "design.yaml", []byte(strings.Replace(servedDesign, "duration: 1s", "duration: 600s", 1)))
	pipe, log := filepath.Join(t.TempDir(), "recording"), filepath.Join(t.TempDir(), "log")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Skip("no named pipes here:", err)
	}
	go func() {
		if reader, err := os.Open(pipe); err == nil {
			_, _ = reader.Read(make([]byte, 1)) // the recording has begun
			reader.Close()
		}
	}()
	got := askJSON(t, "sim", design, "--record", pipe, "--log", log)
	if !strings.Contains(got.Error, "broken pipe") {
		t.Errorf("sim gave %+v", got)
	}
	written, _ := os.ReadFile(log)
	if strings.Contains(string(written), `"tick":5999`) {
		t.Error("the run played on to its end")
	}
}
