;; A module that does as it is told. In each call it asks the host for a file, which is its script:
;;   the number of orders, four words of results, six words for each order, and then any data.
;; An order is an import's number, and the arguments for it.
(module
  (import "cabinet" "enter" (func $enter (param i32)))
  (import "cabinet" "store_colliders" (func $store (param i64 i32 i32)))
  (import "cabinet" "set_colliders" (func $set (param i32 i32 i32 i32)))
  (import "cabinet" "contacts" (func $contacts (result i32)))
  (import "cabinet" "cast" (func $cast (param i32 i32) (result i32)))
  (import "cabinet" "detours" (func $detours (result i32)))
  (import "cabinet" "request" (func $request (param i32 i32) (result i32)))
  (import "cabinet" "fetch" (func $fetch (param i32 i32)))
  (import "cabinet" "panicked" (func $panicked (param i32 i32)))
  (memory (export "memory") 256)
  ;; `Question::Bytes("script")`
  (data (i32.const 0) "\81\a5Bytes\a6script")

  (func $obey (param $at i32)
    (local $a i32) (local $b i32)
    (local.set $a (i32.load offset=4 (local.get $at)))
    (local.set $b (i32.load offset=8 (local.get $at)))
    (block (block (block (block (block (block (block (block (block
      (br_table 0 1 2 3 4 5 6 7 8 (i32.load (local.get $at))))
      (return (call $enter (local.get $a))))
      (return (call $store (i64.load offset=12 (local.get $at)) (local.get $a) (local.get $b))))
      (return (call $set (local.get $a) (local.get $b)
        (i32.load offset=12 (local.get $at)) (i32.load offset=16 (local.get $at)))))
      (return (drop (call $contacts))))
      (return (drop (call $cast (local.get $a) (local.get $b)))))
      (return (drop (call $detours))))
      (return (drop (call $request (local.get $a) (local.get $b)))))
      (return (call $fetch (local.get $a) (local.get $b))))
    (call $panicked (local.get $a) (local.get $b)))

  (func $act (param i32 i32) (result i32)
    (local $done i32)
    (call $fetch (i32.const 64) (call $request (i32.const 0) (i32.const 14)))
    (block $end (loop $next
      (br_if $end (i32.ge_u (local.get $done) (i32.load (i32.const 64))))
      (call $obey (i32.add (i32.const 84) (i32.mul (local.get $done) (i32.const 24))))
      (local.set $done (i32.add (local.get $done) (i32.const 1)))
      (br $next)))
    (i32.const 68))

  (export "cabinet_open" (func $act))
  (export "cabinet_call" (func $act))
  (export "cabinet_tick" (func $act))
  (export "cabinet_autopilot" (func $act))
  (export "cabinet_draw" (func $act)))
