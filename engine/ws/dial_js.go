package ws

import "github.com/coder/websocket"

// dialOptions has nothing to pass on: the browser does the TLS.
func dialOptions(Options) *websocket.DialOptions { return nil }
