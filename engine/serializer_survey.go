package engine

import "github.com/repwright/repwright/internal/codec/wire1"

var _ wire1.Surveyor = dynamicServer{}

func (d dynamicServer) Survey() []*wire1.Fit { return d.s.core.Protocol.Values.Survey() }
