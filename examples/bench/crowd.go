package main

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"

	"github.com/repwright/repwright/engine/netcode"
	"github.com/repwright/repwright/engine/quic"
	"github.com/repwright/repwright/schema"
	"github.com/repwright/repwright/ui/cli"
)

// This file runs `repwright connect --clients N` in a second process, so that the server's CPU time is its own.

const (
	// packetsASecond is the most that the clients' one process is asked to answer.
	packetsASecond = 8000
	// slowestRate is a little above the four packets a second that the engine sends anyway.
	slowestRate = 5
	// patience is how long either side waits for the other.
	patience = 2 * time.Minute
)

// beCrowd runs connect and exits, if that is what this process was started for.
func beCrowd() {
	if len(os.Args) > 1 && os.Args[1] == "connect" {
		os.Exit(cli.Run(context.Background(), cli.Options{Args: os.Args[1:]}))
	}
}

// rateFor returns the tick rate at which that many clients keep up. A larger crowd plays in slow motion: each tick
// moves and sends as much as at 30 Hz.
func rateFor(clients int) int { return min(max(packetsASecond/clients, slowestRate), tickRate) }

// A crowd is a netcode listener, and the process of its clients.
type crowd struct {
	schema   *schema.Schema
	listener *netcode.Listener
	folder   string
	clients  int

	kill   context.CancelFunc
	output bytes.Buffer
	exited chan struct{} // gets a token when the process ends; nil until start
}

func newCrowd(l load, clients int) (*crowd, error) {
	source := bytes.Replace(l.design(), fmt.Appendf(nil, "tick_rate: %d", tickRate), fmt.Appendf(nil, "tick_rate: %d", rateFor(clients)), 1)
	s, err := schema.Parse(l.name, source)
	if err != nil {
		return nil, err
	}
	certificate, err := quic.SelfSigned()
	if err != nil {
		return nil, err
	}
	secure := &tls.Config{Certificates: []tls.Certificate{certificate}}
	listener, err := netcode.Listen("127.0.0.1:0", netcode.Options{TLS: secure, MaxClients: clients, Timeout: patience})
	if err != nil {
		return nil, err
	}
	c := &crowd{schema: s, listener: listener, clients: clients}
	c.folder, err = os.MkdirTemp("", "repwright-bench")
	if err == nil {
		err = os.WriteFile(c.design(), source, 0o600)
	}
	if err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func (c *crowd) design() string { return filepath.Join(c.folder, "load.yaml") }

func (c *crowd) period() time.Duration { return time.Second / time.Duration(c.schema.TickRate()) }

func (c *crowd) start(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	ctx, c.kill = context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, self, "connect", c.design(), c.listener.Addr().String(),
		"--transport", "netcode", "--clients", strconv.Itoa(c.clients), "--timeout", patience.String())
	cmd.Stderr = &c.output
	if err := cmd.Start(); err != nil {
		return err
	}
	c.exited = make(chan struct{}, 1)
	go func() {
		_ = cmd.Wait() // its output says what went wrong
		c.exited <- struct{}{}
	}()
	return nil
}

// await repeats step until it reports that all the clients are there.
func (c *crowd) await(step func() (arrived bool)) error {
	for start := time.Now(); !step(); {
		if len(c.exited) > 0 {
			return fmt.Errorf("the clients' process has ended: %s", &c.output)
		}
		if time.Since(start) > patience {
			return errors.New("the clients did not all join")
		}
	}
	return nil
}

func (c *crowd) close() {
	c.listener.Close()
	if c.exited != nil {
		c.kill()
		<-c.exited
	}
	os.RemoveAll(c.folder)
}
