// Where the mover was, for taking back a try.
// @inline-all
import { copyRecord } from '../../base/memory'
import { meetings } from './cast'
import { Footing, footing, FOOTING_BYTES, mover } from './mover'

@unmanaged
export class Bookmark extends Footing {
  position!: v128
  meetingCount!: i32
}

export function setBookmark(bookmark: Bookmark): void {
  copyRecord(changetype<usize>(bookmark), changetype<usize>(footing), FOOTING_BYTES)
  bookmark.position = mover.position
  bookmark.meetingCount = meetings.length
}

export function goBackTo(bookmark: Bookmark): void {
  copyRecord(changetype<usize>(footing), changetype<usize>(bookmark), FOOTING_BYTES)
  mover.position = bookmark.position
  meetings.length = bookmark.meetingCount
}
