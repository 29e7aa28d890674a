package store

import (
	"bufio"
	"fmt"
	"os"
	"slices"
)

// segmentsPerLimit is how many files the disk's limit is shared among. The oldest file is dropped as a whole.
const segmentsPerLimit = 16

// segment is a temporary file of consecutive chunks.
type segment struct {
	file *os.File
	size int64
}

// spill decides where finished chunks go.
type spill struct {
	limits           Limits
	inMemory, onDisk int64
	segments         []*segment // oldest first
	dropped          bool
}

// keep gives a chunk a copy of its streams.
func (p *spill) keep(c *chunk, streams [][]byte) error {
	if p.limits == (Limits{}) {
		c.ends = []int64{}
		return nil
	}
	c.ends = make([]int64, len(streams))
	var size int64
	for i, data := range streams {
		size += int64(len(data))
		c.ends[i] = size
	}
	if p.segments == nil && p.inMemory+size <= p.limits.Memory {
		c.data, p.inMemory = slices.Concat(streams...), p.inMemory+size
		return nil
	}
	if err := p.writeOut(c, streams, size); err != nil {
		c.ends = []int64{}
		return fmt.Errorf("the run cannot be stored in %s: %w", os.TempDir(), err)
	}
	return nil
}

func (p *spill) writeOut(c *chunk, streams [][]byte, size int64) error {
	if len(p.segments) == 0 || p.segments[len(p.segments)-1].size >= p.limits.Disk/segmentsPerLimit {
		file, err := os.CreateTemp("", "repwright-run-*")
		if err != nil {
			return err
		}
		_ = os.Remove(file.Name()) // so that a crash leaves nothing behind; Windows refuses, and close removes it there
		p.segments = append(p.segments, &segment{file: file})
	}
	c.segment = p.segments[len(p.segments)-1]
	c.offset = c.segment.size
	c.segment.size, p.onDisk = c.offset+size, p.onDisk+size
	w := bufio.NewWriterSize(c.segment.file, 1<<16)
	for _, data := range streams {
		_, _ = w.Write(data) // Flush returns the error
	}
	return w.Flush()
}

// nearlyFull reports whether one more file would pass the disk's limit.
func (p *spill) nearlyFull() bool {
	return len(p.segments) > 1 && p.onDisk > p.limits.Disk-p.limits.Disk/segmentsPerLimit
}

// trim drops the oldest file if the disk's limit is passed, and returns how many chunks are lost with it.
func (p *spill) trim(chunks []*chunk) int {
	if p.onDisk <= p.limits.Disk || len(p.segments) < 2 {
		return 0
	}
	p.segments[0].close()
	p.onDisk, p.inMemory, p.dropped = p.onDisk-p.segments[0].size, 0, true
	p.segments = p.segments[1:]
	return slices.IndexFunc(chunks, func(c *chunk) bool { return c.segment == p.segments[0] })
}

func (p *spill) close() {
	for _, s := range p.segments {
		s.close()
	}
}

func (s *segment) close() {
	_ = s.file.Close() // nothing in it is wanted any more
	_ = os.Remove(s.file.Name())
}

func (c *chunk) read(from stream) ([]byte, error) {
	if int(from) >= len(c.ends) {
		return nil, nil
	}
	start, end := int64(0), c.ends[from]
	if from > 0 {
		start = c.ends[from-1]
	}
	if c.segment == nil {
		return c.data[start:end], nil
	}
	data := make([]byte, end-start)
	if _, err := c.segment.file.ReadAt(data, c.offset+start); err != nil {
		return nil, fmt.Errorf("the stored run cannot be read: %w", err)
	}
	return data, nil
}
