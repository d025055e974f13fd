package theory

// VCDimension lets a test skip the other, slower, measures of a large class.
var VCDimension = vcDimension
