; The built-in motifs, under Lichess's theme names, and the trap-attack plan.
; "We" are the side that is to move at the first clause. Productions of one name are alternatives.

; A move that ends the line with nothing yet taken: its motif can be told only from what it threatens.
(Attribute IsOpenEnded (IsLast IsNotCapture IsNotMate))

; A piece that $Forker threatens to take with profit.
(Attribute IsForked
  (IsTheirs IsNotPawn (AttackedBy $Forker) (Or (WorthMoreThan $Forker) (And IsLoose (Not (Attacks $Forker))))))

(Production fork (AnyTurn)
  (Play $Move ((Or IsNotLast IsOpenEnded) (Mover IsNotKing)))
  (InstVar $Forker IkMan ((MoverOf $Move)))
  (Where $Forker ((Or IsNotEnPrise (And IsNotLoose (Not (AttackedBy (WorthLessThan $Forker)))))))
  (InstVar $First IkMan (IsForked))
  (InstVar $Second IkMan (IsForked (Not $First) (Not (WorthMoreThan $First))))
  (Say "$Move forks $First and $Second."))

; The pinned man cannot run.
(Production pin (AnyTurn)
  (Play $Move ())
  (InstVar $Pinned IkMan (IsTheirs IsPinned))
  (InstVar $Pinner IkMan ((Pins $Pinned)))
  (Where $Pinned ((Or (WorthMoreThan $Pinner) (And IsLoose (Not (Attacks $Pinner))))))
  (Say "After $Move, $Pinned is pinned to the king by $Pinner and cannot get away."))

; The pinned man cannot take.
(Production pin (AnyTurn)
  (Play $Move ())
  (InstVar $Pinned IkMan (IsTheirs IsPinned))
  (InstVar $Pinner IkMan ((Pins $Pinned)))
  (InstVar $Spared IkMan (IsOurs (AttackedBy $Pinned) (Not $Pinner) (Or (WorthMoreThan $Pinned) IsLoose)))
  (Say "After $Move, $Pinned cannot take $Spared: it is pinned to the king by $Pinner."))

; The pin is there already, and the line cashes it in.
(Production pin
  (InstVar $Pinned IkMan (IsTheirs IsQRBN IsPinned IsEnPrise))
  (InstVar $Pinner IkMan ((Pins $Pinned)))
  (Play $Capture ((Victim $Pinned) (Mover (Not $Pinner))))
  (Say "$Pinned is pinned to the king by $Pinner."))

(Production skewer (AnyTurn)
  (Play $Move ())
  (Play $Flight ())
  (Play $Capture (IsNotMate (Mover IsSlider) (Victim (WorthLessThan (MoverOf $Flight)) (Or IsLoose IsEnPrise))))
  (Before $Flight)
  (InstVar $Front IkMan ((MoverOf $Flight) (AttackedBy (MoverOf $Capture))))
  (InstVar $Behind IkMan ((VictimOf $Capture) (StandsBehind $Front (MoverOf $Capture))))
  (Say "After $Move, $Front is skewered to $Behind, which falls to $Capture."))

(Production skewer (AnyTurn)
  (Play $Move (IsOpenEnded (Then IsSlider IsNotEnPrise)))
  (InstVar $Front IkMan (IsTheirs (AttackedBy (MoverOf $Move)) (Or IsKing IsEnPrise)))
  (InstVar $Behind IkMan (IsTheirs IsNotPawn (WorthLessThan $Front) (StandsBehind $Front (MoverOf $Move))
                          (Or IsLoose (WorthMoreThan (MoverOf $Move)))))
  (Say "$Move skewers $Front to $Behind."))

(Production trappedPiece (AnyTurn)
  (Play $Move (IsNotCheck))
  (InstVar $Trapped IkMan (IsTheirs IsQRBN IsNotPinned IsEnPrise IsTrapped))
  (Either (Where $Move (IsOpenEnded))
          (Exists (Play $Reply ()) (Play $Capture ((Victim $Trapped)))))
  (Say "After $Move, $Trapped is attacked and has no safe square."))

; Only at the start of a line: later on, a piece is left hanging by some other motif.
(Production hangingPiece
  (InstVar $Hanging IkMan (IsTheirs IsQRBN IsLoose))
  (Play $Capture (IsNotRecapture (Victim $Hanging)))
  (Unless (Play $Reply ()) (Play $Next ()) (Test (< Gain $Hanging)))
  (Say "$Hanging is undefended, and $Capture takes it."))

; A double check has a name of its own.
(Production discoveredAttack (AnyTurn)
  (Play $Move ())
  (InstVar $Attacker IkMan (IsChecker (Not (MoverOf $Move))))
  (Test (= (Count IsChecker) 1))
  (Say "$Move uncovers a check from $Attacker."))

(Production discoveredAttack (AnyTurn)
  (Play $Move (IsNotCastling))
  (Play $Reply ())
  (Play $Capture ((Mover (Not (MoverOf $Move))) (Victim (Not (MoverOf $Reply)))))
  (Before $Reply)
  (InstVar $Attacker IkMan ((MoverOf $Capture)))
  (InstVar $Target IkMan ((VictimOf $Capture)))
  (Where $Move ((From (Between $Attacker $Target))))
  (Say "$Move uncovers an attack by $Attacker on $Target."))

(Production discoveredAttack (AnyTurn)
  (Play $Move (IsOpenEnded IsNotCastling))
  (InstVar $Target IkMan (IsTheirs IsQRBN IsEnPrise))
  (InstVar $Attacker IkMan ((Attacks $Target) (Not (MoverOf $Move))))
  (Where $Move ((From (Between $Attacker $Target))))
  (Say "$Move uncovers an attack by $Attacker on $Target."))

(Production doubleCheck (AnyTurn)
  (Play $Move ())
  (InstVar $First IkMan (IsChecker))
  (InstVar $Second IkMan (IsChecker (Not $First)))
  (Say "$Move is a double check, from $First and $Second."))

(Production backRankMate (AnyTurn)
  (Play $Move (IsMate))
  (InstVar $King IkMan (IsTheirs IsKing IsOnTheirBackRank (AttackedBy IsOnTheirBackRank)))
  (Unless (InstVar $Gap IkSquare ((InFrontOf $King) (Or IsNotTheirs (AttackedBy IsOurs)))))
  (Say "$Move mates on the back rank: $King is shut in by its own men."))

(Production smotheredMate (AnyTurn)
  (Play $Move (IsMate))
  (InstVar $King IkMan (IsTheirs IsKing (AttackedBy IsKnight)))
  (Unless (InstVar $Gap IkSquare ((NextTo $King) IsNotTheirs)))
  (Say "$Move is a smothered mate: $King is surrounded by its own men."))

(Production capturingDefender (AnyTurn)
  (InstVar $Move IkMove (IsPlayed IsCapture IsNotEvasion))
  (InstVar $Defender IkMan ((VictimOf $Move)))
  (After $Move)
  (Play $Reply ())
  (Play $Blow ((Mover (Not (MoverOf $Move)))
               (Or IsMate (And (Mover IsNotKing) (Victim IsLoose (Not (MoverOf $Reply)))))))
  ; In a mating attack nearly every capture with check removes some guard in passing.
  (Either (Where $Move (IsNotCheck))
          (Exists (Where $Move ((Victim IsQRBN))) (Where $Blow (IsNotMate (Victim IsQRBN)))))
  (Before $Move)
  (InstVar $Square IkSquare ((TargetOf $Blow) (CoveredBy $Defender)))
  (Say "$Move removes $Defender, which guarded $Square, and $Blow follows."))

(Production deflection (AnyTurn)
  (Play $Move ())
  (InstVar $Reply IkMove (IsPlayed (Or IsEvasion (Victim (MoverOf $Move)))))
  (InstVar $Guard IkMan ((MoverOf $Reply)))
  (After $Reply)
  (Play $Blow ((Or IsCapture IsPromotion) (To (Not (Or (TargetOf $Move) (TargetOf $Reply) (CoveredBy $Guard))))))
  (Where $Blow ((Not (Victim (WorthMoreThan (MoverOf $Blow))))))
  (Where $Move ((Not (Victim (Not (WorthLessThan (MoverOf $Move))) IsQRBN))))
  (Before $Reply)
  (InstVar $Square IkSquare ((TargetOf $Blow)))
  (Either (Where $Square ((CoveredBy $Guard)))
          (Exists (Where $Blow (IsPromotion)) (Where $Guard ((OnFileOf $Square) (Covers (OriginOf $Blow))))))
  (Say "$Move draws $Guard away from $Square, and $Blow follows."))

(Production attraction (AnyTurn)
  (Play $Bait ())
  (InstVar $Lured IkMan (IsTheirs (WorthMoreThan 300)))
  (Play $Take ((Mover $Lured) (Victim (MoverOf $Bait))))
  (InstVar $Square IkSquare ((TargetOf $Take)))
  (Play $Blow ((Then (Attacks $Lured))))
  (Either (Where $Lured (IsKing))
          (Exists (Play $Reply ()) (Play $Capture ((To $Square)))))
  (Say "$Bait lures $Lured to $Square, where $Blow attacks it."))

(Production sacrifice (AnyTurn)
  (Play $Move ())
  (InstVar $Take IkMove (IsPlayed IsCapture IsNotPromotion))
  (InstVar $Given IkMan ((VictimOf $Take)))
  (After $Take)
  (Play $Next ())
  (Test (<= Gain -200))
  (Say "With $Move, $Us gives up $Given."))

; Paradise's plan against a piece that has nowhere to go but is not yet attacked.
(Plan trapAttack
  (InstVar $PMan0 IkMan (PasMover IsQRBN IsNotEnPrise IsTrapped))
  (InstVar $Move IkMove (IsSafe (Then (Attacks $PMan0))))
  (Say "$PMan0 has no safe square, and $Move attacks it."))
