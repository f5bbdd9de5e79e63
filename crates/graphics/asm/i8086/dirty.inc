; The structures of src/dirty.

; Edges, or a Patch.
struc edges
.left:   resw 1
.top:    resw 1
.right:  resw 1
.bottom: resw 1
endstruc

MOST_DIRTY_RECTS equ 32

; DirtyRects, which starts with the edges of the latest rectangle.
struc dirty
.left:         resw 1
.top:          resw 1
.right:        resw 1
.bottom:       resw 1
.count:        resw 1
.settled:      resb 1
.is_enclosing: resb 1
.recorder:     resw 1
.last:         resw 1
.largest:      resb edges_size
.largest_cost: resd 1
.saving:       resd 1
.listed:       resw 1
.most_listed:  resw 1
.rests:        resb 2
.size:         resw 2
.merge_cost:   resw 1
.patch_cost:   resw 1
.row_cost:     resw 1
.patches:      resb edges_size * MOST_DIRTY_RECTS
endstruc
