package render

import "time"

// TakeHardwarePath makes a renderer that has not drawn yet do on any driver what it does on a graphics card.
func (r *Renderer) TakeHardwarePath() { r.software, r.limits = false, readLimits(false) }

// SetUploadBudget replaces the time that a progressive draw spends on textures.
func (r *Renderer) SetUploadBudget(budget time.Duration) { r.uploadBudget = budget }
