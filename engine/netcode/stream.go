package netcode

import "sync"

// A sealer numbers and seals the packets that one side sends under one key.
type sealer struct {
	send func(datagram []byte)

	mu     sync.Mutex
	cipher packetCipher
	next   uint64
	buffer []byte
}

func (s *sealer) write(k kind, body []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.buffer = s.cipher.seal(s.buffer, k, s.next, body)
	s.next++
	s.send(s.buffer)
}

// count returns how many packets were written.
func (s *sealer) count() uint64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.next
}

func (s *sealer) disconnect() {
	for range disconnects {
		s.write(kindDisconnect, nil)
	}
}

// replayWindow is how far behind the newest packet another may arrive.
const replayWindow = 256

// An opener opens the packets that one side receives, each at most once.
type opener struct {
	cipher packetCipher
	newest uint64
	seen   [replayWindow / 64]uint64 // a bit for each sequence in the window, by its remainder
}

// open returns the body of a packet that is authentic and new.
func (o *opener) open(p sealed) (body []byte, ok bool) {
	if !p.kind.inSession() {
		return o.cipher.open(p)
	}
	if o.replayed(p.sequence) {
		return nil, false
	}
	body, ok = o.cipher.open(p)
	if ok {
		o.remember(p.sequence)
	}
	return body, ok
}

func (o *opener) bit(sequence uint64) (word *uint64, mask uint64) {
	return &o.seen[sequence%replayWindow/64], 1 << (sequence % 64)
}

// replayed only subtracts, so it is right at the top of the range too.
func (o *opener) replayed(sequence uint64) bool {
	word, mask := o.bit(sequence)
	return sequence <= o.newest && (o.newest-sequence >= replayWindow || *word&mask != 0)
}

func (o *opener) remember(sequence uint64) {
	if sequence > o.newest {
		for back := range min(sequence-o.newest, replayWindow) {
			word, mask := o.bit(sequence - back)
			*word &^= mask
		}
		o.newest = sequence
	}
	word, mask := o.bit(sequence)
	*word |= mask
}
