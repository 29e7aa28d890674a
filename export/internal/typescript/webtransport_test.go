package typescript_test

import (
	"os/exec"
	"strings"
	"testing"
)

// printOutgoingLimits opens a stand-in for WebTransport, and prints its limits at the moment when the writer is taken.
const printOutgoingLimits = `
const { pathToFileURL } = await import("node:url");
const { overWebTransport } = await import(pathToFileURL(process.argv[1]));
const datagrams = {
  readable: new ReadableStream(),
  writable: { getWriter: () => console.log(datagrams.outgoingHighWaterMark, datagrams.outgoingMaxBufferedDatagrams) },
};
globalThis.WebTransport = class {
  datagrams = datagrams;
  ready = Promise.resolve();
  closed = new Promise(() => {});
};
overWebTransport("https://127.0.0.1", { fallback: false, fallbackAfter: 0 });
`

func TestWebTransportMayBufferALongFramesDatagrams(t *testing.T) {
	compiled := module(t, parse(t, "format: 1\nclasses: {Dot: {fields: {n: int}}}"))
	output, err := exec.CommandContext(t.Context(), tool(t, "node"), "--input-type=module", "-e", printOutgoingLimits, compiled).CombinedOutput()
	if err != nil || !strings.Contains(string(output), "1024 1024") {
		t.Errorf("got %v, and %s", err, output)
	}
}
