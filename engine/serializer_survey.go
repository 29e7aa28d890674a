package engine

import "github.com/repwright/repwright/internal/layout"

var _ layout.Surveyor = dynamicServer{}

func (d dynamicServer) Survey() []*layout.Fit { return d.s.layout.Survey() }
