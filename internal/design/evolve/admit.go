package evolve

import "github.com/repwright/repwright/internal/design/model"

// Admission is a server's answer to a client's schema.
type Admission uint8

// The answers.
const (
	Same     Admission = iota // the client decodes with its own schema
	Mapped                    // the client needs the server's description, and maps it to its own schema
	TooOld                    // the client must update
	Mismatch                  // the server has no version, so the fingerprints must match, and they do not
)

// Plays reports whether the client is let in.
func (a Admission) Plays() bool { return a == Same || a == Mapped }

// Admit decides whether a client may play with a server. A client from before the design had a version has version
// 0. It plays for as long as the fingerprint stays the same, so that adding `version` locks nobody out.
func Admit(server *model.Design, client model.Version, sameFingerprint bool) Admission {
	switch {
	case sameFingerprint && (client == 0 || client >= server.OldestVersion):
		return Same
	case server.Version == 0:
		return Mismatch
	case client < server.OldestVersion:
		return TooOld
	}
	return Mapped
}
