// Package redistest runs a real redis-server on 127.0.0.1 for a test. It keeps nothing on disk.
package redistest

import (
	"net"
	"os/exec"
	"testing"
	"time"
)

// A Server is one address, at which Redis can be killed and started again.
type Server struct {
	Addr string

	t       *testing.T
	process *exec.Cmd
}

// New starts a server that ends with the test. It skips the test if Redis is not installed.
func New(t *testing.T) *Server {
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not installed; `make test` installs it")
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{t: t, Addr: free.Addr().String()}
	free.Close()
	t.Cleanup(s.Kill)
	s.Start()
	return s
}

// Start returns once an empty Redis takes connections.
func (s *Server) Start() {
	_, port, _ := net.SplitHostPort(s.Addr)
	s.process = exec.Command("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", s.t.TempDir())
	if err := s.process.Start(); err != nil {
		s.t.Fatal(err)
	}
	for start := time.Now(); time.Since(start) < time.Minute; time.Sleep(20 * time.Millisecond) {
		conn, err := net.Dial("tcp", s.Addr)
		if err == nil {
			conn.Close()
			return
		}
	}
	s.t.Fatal("redis-server did not start")
}

// Kill ends the process with no warning, if it is running.
func (s *Server) Kill() {
	if s.process.Process != nil {
		_ = s.process.Process.Kill() // it may be dead already
		_ = s.process.Wait()
	}
}
