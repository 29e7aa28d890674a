package wire

// BlankSecrets zeroes, in place, whatever a client's packet may hold that proves who the client is. A server that
// accepts any token treats the result as it treats the original.
func BlankSecrets(packet []byte) {
	const kindAndVersion = 3
	if !IsControl(packet) || packet[0] == KindGoodbye && ParseGoodbye(packet) != nil {
		return
	}
	hello, ok := ParseHello(packet)
	if ok && hello.Offer {
		clear(packet[offerBytes:])
		return
	}
	if ok && hello.Wire == First {
		clear(hello.Token)
		return
	}
	clear(packet[min(len(packet), kindAndVersion):]) // its form is unknown, so any part may be a secret
}
