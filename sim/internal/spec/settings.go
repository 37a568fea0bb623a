package spec

// Settings are the six values that shape a chain's movement, or a multiplier's scales for them.
type Settings struct {
	Damping              float64 // share of velocity lost per step
	Stiffness            float64 // share of the way back to the pose per step
	WorldDampingLocation float64 // 1 ignores the model's travel, 0 feels all of it
	WorldDampingRotation float64 // the same for its turning
	Radius               float64 // of a particle, against colliders
	LimitAngle           float64 // half-angle of the cone about the posed direction; 0 is no limit
}

// DefaultSettings returns those of KawaiiPhysics.
func DefaultSettings() Settings { return Settings{0.1, 0.05, 0.8, 0.8, 3, 0} }

// UnitScale returns the multiplier scales that change nothing.
func UnitScale() Settings { return Settings{1, 1, 1, 1, 1, 1} }

// Setting names one of the six. Range over [SettingCount] for all of them.
type Setting uint8

// The settings.
const (
	Damping Setting = iota
	Stiffness
	WorldDampingLocation
	WorldDampingRotation
	Radius
	LimitAngle
	SettingCount
)

var settingNames = [SettingCount]string{"Damping", "Stiffness", "WorldDampingLocation", "WorldDampingRotation", "Radius", "LimitAngle"}

// String returns the name in KawaiiPhysics.
func (s Setting) String() string { return settingNames[s] }

// ParseSetting finds a setting by name, in any case.
func ParseSetting(name string) (Setting, error) {
	return ParseEnum[Setting]("setting", settingNames[:], name)
}

// Field returns where one value is kept.
func (s *Settings) Field(which Setting) *float64 {
	return [...]*float64{&s.Damping, &s.Stiffness, &s.WorldDampingLocation, &s.WorldDampingRotation, &s.Radius, &s.LimitAngle}[which]
}

// Get returns one value.
func (s Settings) Get(which Setting) float64 { return *s.Field(which) }

// Set changes one value, unless Validate would refuse it.
func (s *Settings) Set(which Setting, value float64) error {
	var c Checker
	if c.Size(which.String(), value); c.Err == nil {
		*s.Field(which) = value
	}
	return c.Err
}

// Validate refuses a value that is negative, huge or not a number. A share may exceed 1, since it
// is clamped only after its curve and the multipliers have scaled it.
func (s Settings) Validate() error {
	var c Checker
	for which := range SettingCount {
		c.Size(which.String(), s.Get(which))
	}
	return c.Err
}

// Multiplied returns the settings of a particle under the multipliers' scales.
func (s Settings) Multiplied(scale Settings) Settings {
	limit := 0.0
	if s.LimitAngle > 0 { // a multiplier neither creates nor removes a limit
		limit = max(s.LimitAngle*scale.LimitAngle, Epsilon)
	}
	return Settings{
		Clamp(s.Damping*scale.Damping, 0, 1),
		Clamp(s.Stiffness*scale.Stiffness, 0, 1),
		Clamp(s.WorldDampingLocation*scale.WorldDampingLocation, 0, 1),
		Clamp(s.WorldDampingRotation*scale.WorldDampingRotation, 0, 1),
		Clamp(s.Radius*scale.Radius, 0, Largest),
		limit,
	}
}
