package garment

// Traits is all that the Natural solver does differently for a kind of chain. Lengths are centimetres on a figure
// of 160.
type Traits struct {
	// The settings that an artist starts from. None is 0, so that a multiplier has something to scale.
	Stiffness, Bending, WorldDamping float64
	Limit                            float64 // degrees
	// Support is the share of its weight that keeps the modelled shape, and TipSupport the share of that which is
	// left beyond the first quarter of a chain.
	Support, TipSupport float64
	Damping             Damping

	Drag float64 // scales the air's force
	// Breeze is how many times its own speed is added to light air, for chains of up to BreezeLength; longer ones get less,
	// and none from three times that. A hem that short would move by millimetres.
	Breeze  float64
	Flutter float64 // how far a hem flaps in a strong wind, as a share of its chain's length

	// Layer orders the groups. Each lies on the Sheets of the layers before it.
	Layer int
	Sheet bool
	// Wraps is for what hangs round the legs. It knows its outer side and is led back there, ignores the hands,
	// does not fold sharply, lets its ribbons hang, and doubles its substeps to keep ahead of a kick.
	Wraps bool
	Flesh bool // other groups lie on it, and it lies on nothing
	Worn  bool // it stays out of its model's mesh
}

// Damping gives a rate in 1/s from the authored one: Base + Share·authored^Power. Bullet has no air, so authors
// ask for more than is wanted here.
type Damping struct {
	Base, Share, Power float64
	// A chain that is shorter than Length has more in proportion, up to four times: it swings fast, and would ring on.
	Length float64
}

// The layers.
const (
	skirtLayer = iota
	cloakLayer
	TopLayer
	LayerCount = 8 // the rest is for groups that hang from other groups
)

// BreezeLength is that of a short skirt.
const BreezeLength = 22

// LooseSupport is the share of its support that is left to what hangs freely. It is enough to keep the modelled curl.
const LooseSupport = 0.15

// Of returns the traits of a kind. With hangs, the chains are long enough for gravity to shape them.
func Of(kind Kind, hangs bool) Traits {
	// Short hair and trinkets keep their shape, and leave most to their joints.
	t := Traits{
		Stiffness: 0.02, Bending: 0.5, WorldDamping: 0.1, Limit: 120, Support: 1, TipSupport: 1,
		Damping: Damping{Share: 0.35, Power: 0.5, Length: 60}, Drag: 1, Layer: TopLayer, Worn: true,
	}
	if hangs { // it keeps its volume where it grows, and hangs down even in a deep bow
		t.Stiffness, t.Limit, t.TipSupport, t.Damping = 0.005, 150, LooseSupport, Damping{Share: 0.68, Power: 0.5}
	}
	switch kind {
	case Skirt:
		// It goes with the hips and folds easily. The limit lets it rise over a raised knee, but not turn inside out.
		t.Stiffness, t.Bending, t.WorldDamping, t.Limit = 0.003, 0.35, 0.01, 100
		t.Damping, t.Drag, t.Flutter = Damping{Base: 0.7, Share: 0.45, Power: 1}, 1.1, 0.05
		t.Breeze = 3
		t.Layer, t.Sheet, t.Wraps = skirtLayer, true, true
		t.Support = 0.8 // it sags a little, as it does in MMD, and so covers the legs as it does there
	case Cloak:
		t.Flutter, t.Layer, t.Sheet = 0.05, cloakLayer, true
	case Sleeve:
		t.Flutter = 0.05
	case Cuff: // often no arm is modelled inside it, and the hand would come through
		t.Stiffness, t.Limit = 0.05, 12
	case Bust: // firm, calm and out of the wind
		t.Stiffness, t.Limit, t.Damping, t.Drag = 0.15, 15, Damping{Base: 4.8}, 0.1
		t.Layer, t.Flesh, t.Worn = skirtLayer, true, false
	case Curtain, Flag: // light and limp
		t.Stiffness, t.Bending, t.Limit, t.Damping = 0.001, 0.25, 180, Damping{Base: 0.3}
		t.Drag, t.Flutter, t.Worn = 2, 0.08, false
		if kind == Flag { // it is modelled flying, and must droop
			t.Support, t.Drag = 0, 6
		}
	}
	return t
}
