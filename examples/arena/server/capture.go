package main

import (
	"errors"
	"log/slog"
	"os"

	"github.com/repwright/repwright/engine"
	"github.com/repwright/repwright/engine/capture"
)

// watch lets editors attach and starts a capture, if the flags ask for those. stop ends both.
func watch(server *engine.Server, c config) (stop func() error, err error) {
	nothing := func() error { return nil }
	stopInspector, stopCapture := nothing, nothing
	if c.inspect != "" {
		inspector, err := capture.Inspect(server, c.inspect, capture.InspectOptions{Logger: slog.Default()})
		if err != nil {
			return nil, err
		}
		stopInspector = inspector.Close
	}
	if c.capture != "" {
		stopCapture, err = captureTo(server, c.capture)
		if err != nil {
			return nil, errors.Join(err, stopInspector())
		}
	}
	return func() error { return errors.Join(stopInspector(), stopCapture()) }, nil
}

func captureTo(server *engine.Server, path string) (stop func() error, err error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	running := capture.Start(server, file, capture.Options{})
	return func() error { return errors.Join(running.Stop(), file.Close()) }, nil
}
