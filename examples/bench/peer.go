package main

import (
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

//go:embed peer/colyseus.mjs peer/package.json
var peerFiles embed.FS

// peer runs the same loads on @colyseus/schema.
type peer struct{ dir string }

// peerResult leaves out the peer's first two seconds, in which Node compiles it.
type peerResult struct {
	TickMS float64 `json:"tick_ms"`
	Bytes  float64 `json:"bytes_per_client_tick"`
}

func installPeer(ctx context.Context) (*peer, error) {
	if _, err := exec.LookPath("npm"); err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	p := &peer{filepath.Join(cache, "repwright", "bench-peer")}
	if err := os.MkdirAll(p.dir, 0o750); err != nil {
		return nil, err
	}
	for _, name := range []string{"colyseus.mjs", "package.json"} {
		data, err := peerFiles.ReadFile("peer/" + name)
		if err != nil {
			return nil, err
		}
		if err := os.WriteFile(filepath.Join(p.dir, name), data, 0o600); err != nil {
			return nil, err
		}
	}
	install := exec.CommandContext(ctx, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund")
	install.Dir = p.dir
	if output, err := install.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("npm install: %w\n%s", err, output)
	}
	return p, nil
}

func (p *peer) measure(ctx context.Context, load string) (result peerResult, err error) {
	node := exec.CommandContext(ctx, "node", "colyseus.mjs", load)
	node.Dir, node.Stderr = p.dir, os.Stderr
	output, err := node.Output()
	if err != nil {
		return result, fmt.Errorf("colyseus.mjs %s: %w", load, err)
	}
	return result, json.Unmarshal(output, &result)
}
