package param

import (
	"github.com/kazami/kazami/rig"
	"github.com/kazami/kazami/sim"
)

// SyncBone moves the pose that a group aims for along with a bone, such as a knee. Only the Kawaii solver reads it.
type SyncBone struct {
	Bone                       string    `toml:"bone,required" message:"-" def:"-" help:"Its travel from rest is passed on."`
	TargetRoots                *[]string `def:"Targets" label:"Bones that follow" help:"The bones that follow it. With none, every chain does."`
	IncludeChildBones          *bool     `def:"Children" label:"And what hangs from them"`
	ScaleCurveByBoneLengthRate *Curve    `def:"Rate" label:"Share along the chain"`
	GlobalScale                *Vector   `def:"Scale,plain" label:"Share of its travel" help:"Along each of the model's axes."`
	ScaleCurveByDeltaDistance  *Curve    `def:"ByDistance" label:"By its travel" help:"A factor for each distance that it has travelled, in cm."`

	ApplyDirectionX *string `def:"Directions.0" choices:"Both,Positive,Negative,None" label:"Along X" labels:"Both ways|+|-|(none)"`
	ApplyDirectionY *string `def:"Directions.1" choices:"Both,Positive,Negative,None" label:"Along Y" labels:"Both ways|+|-|(none)"`
	ApplyDirectionZ *string `def:"Directions.2" choices:"Both,Positive,Negative,None" label:"Along Z" labels:"Both ways|+|-|(none)"`

	EnableDistanceAttenuation *bool    `def:"Attenuate" label:"Less far from it"`
	AttenuationInnerRadius    *float64 `def:"Inner" range:"0," slider:"0,100" unit:"cm" when:"EnableDistanceAttenuation" label:"In full up to"`
	AttenuationOuterRadius    *float64 `def:"Outer" range:"0," slider:"0,100" unit:"cm" when:"EnableDistanceAttenuation" label:"Least from"`
	MaxAttenuationRate        *float64 `def:"Attenuation" range:"0," slider:"0,1" when:"EnableDistanceAttenuation" label:"Share lost there"`
}

// CompileSyncBone returns the sync bone that a table describes.
func CompileSyncBone(table SyncBone, skeleton *rig.Skeleton) (sync sim.SyncBone, err error) {
	bone, err := skeleton.Lookup(table.Bone)
	if err != nil {
		return sync, AtKey(err, "bone")
	}
	err = Validate(&table, func(table *SyncBone) error {
		sync = sim.DefaultSyncBone(bone)
		if err := Apply(table, &sync, skeleton); err != nil {
			return err
		}
		return sync.Validate(skeleton)
	})
	sync.Directions[2] = sync.Directions[2].Mirror() // from the user's axes to the files'
	return sync, err
}

// DescribeSyncBone is the inverse of CompileSyncBone, and sets every value.
func DescribeSyncBone(sync sim.SyncBone, skeleton *rig.Skeleton) SyncBone {
	table := SyncBone{Bone: boneName(skeleton, sync.Bone)}
	sync.Directions[2] = sync.Directions[2].Mirror()
	Describe(&table, &sync, skeleton)
	return table
}
