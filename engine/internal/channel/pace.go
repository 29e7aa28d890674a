package channel

import "time"

// A short header's sequence number repeats every 1,024 packets. So that an old copy cannot pass for a new packet, a
// sender that would go round within longestDelay says that it is crowded. Its peer then ignores short headers, and
// the sender uses none until the peer has heard that it is calm again.
const (
	longestDelay = 10 * time.Second
	paceStride   = 128 // packets
	paceMarks    = 7   // so the oldest mark is from 768 to 895 packets back
)

// packetPace watches how fast a sender uses up its sequence numbers.
type packetPace struct {
	marks    [paceMarks]time.Duration // when every paceStride-th packet was sent
	calmFrom Seq                      // the first packet after the last that said it was crowded
}

// add takes in the next packet.
func (p *packetPace) add(seq Seq, now time.Duration) {
	stride := (seq - 1) / paceStride
	if (seq-1)%paceStride == 0 {
		p.marks[stride%paceMarks] = now
	}
	if stride+1 >= paceMarks && now-p.marks[(stride+1)%paceMarks] <= longestDelay {
		p.calmFrom = seq + 1
	}
}
