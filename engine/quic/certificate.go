package quic

import (
	"crypto/tls"
	"time"

	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// SelfSigned makes a certificate for development, good for 30 days, for the given host names and IP
// addresses. With none given it serves localhost, 127.0.0.1 and ::1. A client trusts it by adding its Leaf
// to RootCAs.
func SelfSigned(hosts ...string) (tls.Certificate, error) {
	return quiclink.SelfSigned(30*24*time.Hour, hosts)
}
