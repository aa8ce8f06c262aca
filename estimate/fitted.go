package estimate

var fitted = Model{
	Step:      StepModel{63, .18, 2.5, .33},
	List:      ListModel{.37, .78, .66, .31, .42, .68, 1.25, .45, 1.3},
	ListRange: RangeModel{1.1, 1.1}, Unlisted: UnlistedModel{4}, UnlistedRange: RangeModel{1.3, 1.2},
}
