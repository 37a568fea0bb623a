package sim

import (
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// The rules of winds, gusts, multipliers, publishers and notifies belong to the group, so their tests run again
// with the other solver.
func TestRulesOfTheGroupHoldForNaturalToo(t *testing.T) {
	solverOfChains = Natural
	defer func() { solverOfChains = Kawaii }()
	for _, test := range []func(*testing.T){
		TestPositiveDurationIsATrapezoidThatIncludesBothBlends,
		TestZeroDurationIsANoOp,
		TestNegativeDurationHoldsAndUsesTheBlendOutOfStop,
		TestBlendsLongerThanTheDurationAreCompressedInProportion,
		TestStopFadesLinearlyFromThePresentWeight,
		TestStopWithNoBlendOutReleasesAtOnce,
		TestStopBeforeTheFirstEvaluationOverwritesTheFade,
		TestEffectiveScaleIsLerpOfOneAndScaleAndItemsMultiply,
		TestMultiplierChangesHowTheChainMoves,
		TestPushWithAnUnsetHandleIsANoOp,
		TestPushRevivesAFadeAndDoesNotEndWithTime,
		TestLeaseFadesAfterThatManyEvaluationsWithoutAPush,
		TestOnlyTheLatestPushWaitsWhileNotEvaluated,
		TestMultipliersWithoutAHandleStackAndCannotBeStopped,
		TestGustPeaksAtStrengthAndHoldsForWhatIsLeftOfTheDuration,
		TestGustLeavesTheAuthoredForcesAlone,
		TestGustRiseAndDecayAreCompressedInProportion,
		TestGustOfNoDurationIsAcceptedButDoesNotBlow,
		TestGustDirectionIsInWorldSpace,
		TestGustWithoutADirectionInheritsDirectionSpaceAndFilters,
		TestGustSourceIsTheNamedWindOrTheFirstEnabledOrEveryEnabled,
		TestRealTimeEnvelopeIgnoresTheWindsTimeScale,
		TestGustLastsLongerWhileEvaluationIsSkipped,
		TestStoppedGustFadesFromItsPresentValueInWindTime,
		TestStopWithNoFadeRemovesAGustAtOnce,
		TestStopOnlyShortensAGeneralForce,
		TestNinthTransientDropsTheOldest,
		TestEffectsSurviveAResetButNotReinitialisation,
		TestStaleHandleIsStillSetAndStoppingItDoesNothing,
		TestTransientForceHoldsNoReferenceToTheCallersData,
		TestGustAtTheStartOutlastsTheWarmUp,
		TestGravityForceIsAnAcceleration,
		TestBasicForceActsOncePerInterval,
		TestCurveForceRepeatsAndIsSampledAcrossTheFrame,
		TestRandomForceScaleFollowsItsSeed,
		TestPublisherSharesThirteenParameters,
		TestSubscribersShareTheClockWhateverTheirWarmUpAndTimeScale,
		TestSubscriberCarriesTheClockOnUntilThePublisherCountsAsGone,
		TestPublisherRequestsWaitForItsNextUpdate,
		TestSharedGustsAreApartFromTheHandleAPI,
		TestDisabledPublisherGivesNoWindAndAbsentOneGivesTheLocalWind,
		TestReinitialisationRevertsEnabledAndCollisionButKeepsWindEdits,
		TestPublishersPresetIsAppliedAtEachInitialisation,
		TestCollisionOverrideChoosesTheWorldColliders,
		TestWindFollowsTheFirstPublisherOfItsTagUnlessItIsLocal,
		TestSubscribersRunInParallelAndFromClonesWithTheSameResult,
		TestComponentCallsFilterByTagAndCountTheGroupsReached,
		TestOneHandleStopsAComponentsGustEverywhere,
		TestRefusedComponentCallReachesNoGroup,
		TestRequestsAreSafeFromAnyGoroutine,
		TestGustNotifyFiresOncePerLoop,
		TestGustNotifyCanGoToThePublisher,
		TestPulseNotifyNeedsAPositiveDuration,
		TestRangeNotifyBlendsOverItsLengthInEveryLoop,
		TestRangeNotifyFollowsACurveAndFadesWhenItsMotionGoes,
		TestForceSpaces,
		TestBoneFiltersNameSingleBonesWithTheirTipsAndIgnoreWins,
		TestDisabledWindKeepsItsClockAndZeroDirectionIsNoWind,
		TestOnlyOverriddenParametersChange,
		TestReadsIncludeWaitingRequestsWhichActAtTheNextEvaluation,
		TestBadWindValuesAreRefusedByNameAndChangeNothing,
		TestPresetAddsNoWind,
		TestDiagnoseSaysWhyNothingMoves,
		TestLengthRateCountsTipsAndScalesSettingsByTheirCurves,
		TestOnlyABoneWithOneChildParticleTurns,
		TestExcludedSubtreesAndRepeatedRootsAreLeftOut,
		TestSlowMotionIsShownSmoothlyAtFullLength,
		TestCollidersRideTheirBoneAndTakeOnlyTheirParticles,
		TestFloorIsInWorldSpaceAndOnlyForGroupsThatAskForIt,
		TestCutTakesTheChainAlongWhereItWouldWhip,
		TestBadDefinitionsAreRefusedByNameAndChangeNothing,
		TestGroupRecoversFromABrokenPose,
		TestCloneCarriesOnExactlyAndBonesKeepTheirLength,
	} {
		name := runtime.FuncForPC(reflect.ValueOf(test).Pointer()).Name()
		t.Run(name[strings.LastIndex(name, ".")+1:], test)
	}
}
