package webtransport

import (
	"context"
	"errors"
	"io"

	quicgo "github.com/quic-go/quic-go"
	"github.com/quic-go/quic-go/http3"
	webtransportgo "github.com/quic-go/webtransport-go"

	"github.com/repwright/repwright/engine/internal/transport/quiclink"
)

// A session is a quiclink.Channel. It has its connection to itself.
type session struct {
	*webtransportgo.Session
	conn *quicgo.Conn
}

func newCarrier(conn *quicgo.Conn, s *webtransportgo.Session) *quiclink.Carrier {
	return quiclink.NewCarrier(conn, session{s, conn}, quiclink.Tagged)
}

// ReceiveDatagram reports a clean end of the session or of the connection as io.EOF.
func (s session) ReceiveDatagram(ctx context.Context) ([]byte, error) {
	datagram, err := s.Session.ReceiveDatagram(ctx)
	if err == nil || ctx.Err() != nil {
		return datagram, err
	}
	// The error of a datagram only says that the session's stream is gone. Waiting for a stream gives the cause.
	_, cause := s.AcceptStream(ctx)
	ended, sessionEnded := errors.AsType[*webtransportgo.SessionError](cause)
	saidGoodbye := sessionEnded && ended.ErrorCode == quiclink.CodeGoodbye
	// quic-go ends the streams before the connection's context, so that context may have no cause yet.
	if saidGoodbye || isCleanClose(err) || isCleanClose(context.Cause(s.conn.Context())) {
		return nil, io.EOF
	}
	return nil, err
}

// isCleanClose reports whether an error of HTTP/3 or of QUIC says that the connection was closed with no fault.
func isCleanClose(err error) bool {
	ofHTTP, ok := errors.AsType[*http3.Error](err)
	if ok {
		return ofHTTP.ErrorCode == http3.ErrCodeNoError
	}
	ofQUIC, ok := errors.AsType[*quicgo.ApplicationError](err)
	return ok && ofQUIC.ErrorCode == codeNoError
}

// codeNoError is how HTTP/3 closes a connection cleanly.
const codeNoError = quicgo.ApplicationErrorCode(http3.ErrCodeNoError)

func (s session) Close() { closeConn(s.conn) }

func closeConn(conn *quicgo.Conn) { _ = conn.CloseWithError(codeNoError, "") }
