package capturefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"time"

	"github.com/repwright/repwright/internal/unit"
)

// Copy copies a stream to w, checking each chunk and writing it whole. After each it tells more how much of the game
// it has copied, and stops if that returns false. Even if the stream breaks, the copy gets its end.
func Copy(w io.Writer, stream io.Reader, more func(copied time.Duration) bool) error {
	if err := checkPrefix(stream); err != nil {
		return err
	}
	h, chunk, err := readChunk(binary.LittleEndian.AppendUint16([]byte(Magic), version), stream)
	if err != nil {
		return err
	}
	head, err := parseHead(h, chunk[prefixSize+headerSize:])
	if err != nil {
		return fmt.Errorf("the stream is damaged: %w", err)
	}
	var ticks unit.Tick
	for err == nil && h.kind != EndChunk {
		if _, err := w.Write(chunk); err != nil {
			return err
		}
		ticks += h.ticks
		if !more(head.TickRate.Time(ticks)) {
			break
		}
		h, chunk, err = readChunk(chunk[:0], stream)
	}
	if _, err := w.Write(AppendEnd(nil)); err != nil {
		return err
	}
	return err
}

// readChunk appends a stream's next chunk, header and all.
func readChunk(dst []byte, stream io.Reader) (header, []byte, error) {
	var raw [headerSize]byte
	if _, err := io.ReadFull(stream, raw[:]); err != nil {
		return header{}, dst, err
	}
	h, err := parseHeader(raw)
	if err != nil {
		return h, dst, fmt.Errorf("the stream is damaged: %w", err)
	}
	chunk := bytes.NewBuffer(append(dst, raw[:]...)) // it grows with what arrives, whatever the header claims
	if _, err := io.CopyN(chunk, stream, int64(h.size)); err != nil {
		return h, dst, err
	}
	dst = chunk.Bytes()
	if checksum(dst[len(dst)-h.size:]) != h.sum {
		return h, dst, fmt.Errorf("the stream is damaged: %w", errChecksum)
	}
	return h, dst, nil
}
