package compat_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/repwright/repwright/engine/record"
	"github.com/repwright/repwright/schema"
)

// forEachRelease2File runs a subtest for each file of a type that release 2 made of a case of wire 2.
func forEachRelease2File(t *testing.T, extension string, test func(t *testing.T, c storedCase, path string)) {
	for _, name := range []string{"every-type", "fitted-arena", "version-older"} {
		t.Run(name, func(t *testing.T) {
			test(t, loadFolder(t, filepath.Join(conformanceDir, "wire2", name)), filepath.Join(conformanceDir, "release2", name+extension))
		})
	}
}

func TestRecordingsOfWire2Play(t *testing.T) {
	t.Parallel()
	forEachRelease2File(t, ".rec", func(t *testing.T, c storedCase, path string) {
		recording := must(record.Read(bytes.NewReader(must(os.ReadFile(path))(t))))(t)
		c.expectFrames(t, must(recording.Play(record.PlayOptions{}))(t))
	})
}

func TestClientsOfWire2PlayAgainstTodaysServer(t *testing.T) {
	t.Parallel()
	n := startNode(t)
	forEachRelease2File(t, ".mjs", func(t *testing.T, c storedCase, path string) {
		n.open(t, path, c, false)
		g := joinServer(t, n, c)
		g.play()
		g.expectConverged()
	})
}

func TestAClientOfAnOlderVersionPlaysAgainstTodaysServer(t *testing.T) {
	t.Parallel()
	n, c := startNode(t), loadFolder(t, filepath.Join(conformanceDir, "wire2", "version-older"))
	n.open(t, filepath.Join(conformanceDir, "release2", "version-older.mjs"), c, false)
	c.schema = must(schema.Load(filepath.Join(c.dir, "server.yaml")))(t)
	g := joinServer(t, n, c)
	g.play()
	if len(g.step(frameRequest{ListObjects: true}).Objects) == 0 || g.conn.Stats().PacketsMalformed > 0 || g.conn.Err() != nil {
		t.Errorf("the client has no objects, or was refused: %v", g.conn.Err())
	}
}
