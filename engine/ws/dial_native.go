//go:build !js

package ws

import (
	"net/http"

	"github.com/coder/websocket"
)

func dialOptions(o Options) *websocket.DialOptions {
	if o.TLS == nil {
		return nil
	}
	via := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: o.TLS}
	return &websocket.DialOptions{HTTPClient: &http.Client{Transport: via}}
}
