// Package trust reads the certificates that a user tells a client to trust.
package trust

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"os"
)

// File returns a configuration that trusts only the certificates in a PEM file, or nil for an empty path.
func File(path string) (*tls.Config, error) {
	if path == "" {
		return nil, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(text) {
		return nil, fmt.Errorf("%s holds no certificate in PEM form", path)
	}
	return &tls.Config{RootCAs: roots}, nil
}
