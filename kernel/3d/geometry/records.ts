import '../../base/records/geometry'
