package capture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"time"
)

// A stream begins with three messages: the editor's token, the room that it wants, and the server's refusal, which
// is empty if there is none. The capture follows. A message is greetingMagic, a length of 2 bytes, and text. No page can
// make a browser begin a connection so, which keeps pages away from a server on loopback.
const (
	greetingMagic   = "RWATTACH1"
	maxToken        = 1024
	greetingTimeout = 10 * time.Second
)

var (
	errGreeting  = errors.New("the other side does not speak the inspection protocol, or only one side uses TLS")
	errLongToken = fmt.Errorf("the token is longer than %d bytes", maxToken)
)

func writeMessage(w io.Writer, text string) error {
	message := binary.LittleEndian.AppendUint16([]byte(greetingMagic), uint16(len(text)))
	_, err := w.Write(append(message, text...))
	return err
}

func readMessage(r io.Reader) (string, error) {
	var head [len(greetingMagic) + 2]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return "", fmt.Errorf("%w: %w", errGreeting, err)
	}
	length := binary.LittleEndian.Uint16(head[len(greetingMagic):])
	if string(head[:len(greetingMagic)]) != greetingMagic || length > maxToken {
		return "", errGreeting
	}
	text := make([]byte, length)
	_, err := io.ReadFull(r, text)
	return string(text), err
}
