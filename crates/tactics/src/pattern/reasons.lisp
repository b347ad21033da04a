; The reasons that the pattern language can give for a move, the weightiest of each kind first.
; Each sentence starts with the move, so that it can be turned into "This ...", "This allows ..." or "This misses ...".

;;; How a line wins material. Those that name the blow are tried at any turn; the others only as a last resort.

; A man that the mover of $Move has at its mercy, or the king in check.
(Attribute IsHit (IsTheirs (AttackedBy (MoverOf $Move)) (Or IsKing IsEnPrise)))

; A man that cannot leave the line of $Pinner without exposing $Behind.
(Attribute IsShielded
  (IsTheirs (StandsBehind $Pinned $Pinner) (WorthMoreThan $Pinned) (WorthMoreThan 300)
   (Or (WorthMoreThan $Pinner) IsLoose)))

(Tactic discoveredAttack (AnyTurn)
  (Play $Move ())
  (InstVar $Target IkMan (IsHit (Or IsQueen IsRook)))
  (InstVar $Slider IkMan (IsOurs IsSlider (Defends (MoverOf $Move))))
  (InstVar $King IkMan (IsTheirs IsKing (StandsBehind (MoverOf $Move) $Slider)))
  (Exists (Play $Reply ()) (Play $Blow (IsCheck (Mover (MoverOf $Move)))))
  (Say "$Move attacks $Target and sets up a discovered check from $Slider."))

(Tactic fork (AnyTurn)
  (Play $Move ())
  (InstVar $Target IkMan (IsHit IsNotKing))
  (Exists (Play $Reply ((Not (Mover $Target)))) (Play $Blow (IsDecisive (Mover (MoverOf $Move)) (Victim $Target))))
  (Pass)
  (InstVar $Mate IkMove (IsMate))
  (InstVar $Square IkSquare ((TargetOf $Mate)))
  (Say "$Move threatens mate on $Square and attacks $Target."))

(Tactic fork (AnyTurn)
  (Play $Move ())
  (InstVar $Target IkMan (IsHit IsNotKing))
  (Exists (Play $Reply ((Not (Mover $Target)))) (Play $Blow (IsDecisive (Mover (MoverOf $Move)) (Victim $Target))))
  (InstVar $Other IkMan (IsHit (Not $Target)))
  (Unless (InstVar $Greater IkMan (IsHit (Not $Target) (WorthMoreThan $Other))))
  (Say "$Move forks $Other and $Target."))

(Tactic pin (AnyTurn)
  (Play $Move ())
  (InstVar $Pinner IkMan ((MoverOf $Move) IsSlider))
  (InstVar $Pinned IkMan (IsTheirs IsNotKing (AttackedBy $Pinner)))
  (InstVar $Behind IkMan (IsShielded))
  (Either (Exists (Play $Reply ((Not (Mover $Pinned)))) (Play $Blow (IsDecisive (Victim $Pinned))))
          (Exists (Play $Reply ((Mover $Pinned))) (Play $Blow (IsDecisive (Mover $Pinner) (Victim $Behind))))
          (Exists (Where $Pinned ((WorthMoreThan $Pinner)))
                  (Play $Reply ((Mover $Pinned) (Victim $Pinner))) (Play $Blow ((Victim $Pinned)))))
  (Say "$Move pins $Pinned to $Behind."))

(Tactic pin (AnyTurn)
  (Play $Move ())
  (InstVar $Pinned IkMan (IsHit IsNotKing))
  (InstVar $Pinner IkMan (IsOurs IsSlider (Attacks $Pinned) (Not (MoverOf $Move))))
  (InstVar $Behind IkMan (IsShielded))
  (Play $Reply ())
  (Play $Blow (IsDecisive (Victim (Or $Pinned $Behind))))
  (Say "$Move attacks $Pinned, which is pinned to $Behind."))

(Tactic pin (AnyTurn)
  (InstVar $Prey IkMan (IsTheirs))
  (Play $Move ((Victim $Prey) (Mover (Not (WorthLessThan $Prey)))))
  (Test (= (Count IsTheirs (Covers (TargetOf $Move))) 1))
  (InstVar $Pinned IkMan (IsTheirs (Covers (TargetOf $Move))))
  (InstVar $Pinner IkMan (IsOurs IsSlider (Attacks $Pinned) (Not (MoverOf $Move))))
  (InstVar $Behind IkMan (IsShielded))
  (Either (Unless (Play $Reply ()))
          (Exists (Play $Reply ((Mover $Pinned) IsRecapture)) (Play $Blow ((Mover $Pinner) (Victim $Behind)))))
  (Say "$Move takes $Prey, since $Pinned is pinned to $Behind."))

(Tactic discoveredAttack
  (Play $Move ())
  (InstVar $Target IkMan (IsHit IsQRBN))
  (InstVar $Slider IkMan (IsOurs IsSlider (Defends (MoverOf $Move))))
  (InstVar $King IkMan (IsTheirs IsKing (StandsBehind (MoverOf $Move) $Slider)))
  (Exists (Within 6) (Play $Blow ((Victim $Target))))
  (Say "$Move attacks $Target and sets up a discovered check from $Slider."))

(Tactic discoveredAttack
  (Play $Move (IsNotCastling))
  (InstVar $Target IkMan (IsTheirs (Or IsKing (And IsQRBN IsEnPrise))))
  (InstVar $Slider IkMan (IsOurs (Attacks $Target) (Not (MoverOf $Move))))
  (Where $Move ((From (Between $Slider $Target))))
  (Either (Where $Target (IsKing)) (Exists (Within 6) (Play $Blow ((Victim $Target)))))
  (Say "$Move uncovers an attack by $Slider on $Target."))

(Tactic fork
  (Play $Move (IsSafe))
  (InstVar $First IkMan (IsHit IsNotPawn))
  (InstVar $Second IkMan (IsHit IsNotPawn (Not $First) (Not (WorthMoreThan $First))))
  (Within 4)
  (Play $Blow ((Victim (Or $First $Second))))
  (Say "$Move forks $First and $Second."))

(Tactic mateThreat
  (Play $Move (IsSafe))
  (Pass)
  (InstVar $Mate IkMove (IsMate))
  (Say "$Move threatens $Mate."))

(Tactic pin
  (Play $Move (IsSafe))
  (InstVar $Pinned IkMan (IsTheirs IsQRBN (AttackedBy (MoverOf $Move))))
  (InstVar $Pinner IkMan (IsOurs IsSlider (Attacks $Pinned)))
  (InstVar $Behind IkMan (IsShielded))
  (Within 6)
  (Play $Blow (IsDecisive (Victim $Pinned)))
  (Say "$Move attacks $Pinned, which is pinned to $Behind."))

(Tactic trappedPiece
  (Play $Move ())
  (InstVar $Trapped IkMan (IsTheirs IsQRBN IsNotPinned IsEnPrise IsTrapped))
  (Where $Move (IsNotCheck))
  (Within 6)
  (Play $Blow ((Victim $Trapped)))
  (Say "$Move leaves $Trapped attacked, with no safe square."))

;;; What is good or bad about a move. A merit with (AnyTurn) may be said of the reply to an error too.

(Attribute IsOurQueen (IsOurs IsQueen))
(Attribute IsTheirQueen (IsTheirs IsQueen))
(Attribute IsAttacker (IsOurs IsQRBN (Covers (Or $King (NextTo $King)))))
(Attribute IsTheirAttacker (IsTheirs IsQRBN (Covers (Or $King (NextTo $King)))))
(Attribute IsUndeveloped (IsOurs IsMinor IsOnOurBackRank))
(Attribute IsOnCentralFile ((Or FileD FileE)))
(Attribute IsOnEdge ((Or FileA FileH Rank1 Rank8)))
(Attribute IsInTheirHalf ((Or OurRank5 OurRank6 OurRank7 OurRank8)))
(Attribute IsDeep ((Or OurRank6 OurRank7 OurRank8)))
(Attribute IsQuiet (IsNotCapture IsNotEvasion))
(Attribute IsTheirWeakPawn (IsTheirs IsPawn IsNotPassed (Or IsIsolated IsDoubled)))
(Attribute IsOurWeakPawn (IsOurs IsPawn IsNotPassed (Or IsIsolated IsDoubled IsBackward)))
; No enemy pawn shelters it from the rooks.
(Attribute IsTheirExposedPawn (IsTheirWeakPawn (Not (OnFileOf IsOurs IsPawn))))
(Attribute IsOurExposedPawn (IsOurWeakPawn (Not (OnFileOf IsTheirs IsPawn))))
; The move takes a piece for one of the same worth, and is no recapture.
(Attribute IsTrade (IsNotRecapture (Victim IsQRBN)))
(Attribute IsEvenRecapture ((Victim (MoverOf $Move) (WorthAs (VictimOf $Move)))))

(Merit greekGift (AnyTurn)
  (Play $Move (IsCheck IsNotSafe (Mover IsBishop) (Victim IsPawn OurRank7 (Or FileA FileH))))
  (InstVar $Take IkMove ((Mover IsKing) (Victim (MoverOf $Move))))
  (After $Take)
  (InstVar $Check IkMove (IsCheck (Mover IsKnight) (To OurRank5)))
  (Test (> (Count IsOurQueen) 0))
  (Say "$Move is the Greek gift, the bishop's sacrifice on the castled king."))

(Fault material
  (InstVar $Piece IkMan (IsOurs IsQRBN IsNotEnPrise))
  (Play $Move ((Mover $Piece) IsCapture))
  (Test (<= (Swapper $Move) -200))
  (Play $Take ((Victim $Piece)))
  (Loses Balance)
  (Say "$Move gives up the $Piece-kind, and gets too little for it."))

(Fault material
  (Play $Move ((Mover IsMinor) (Victim IsPawn)))
  (Play $Take ((Mover IsRook) IsRecapture))
  (Play $Second ((Mover IsMinor) IsRecapture))
  (Play $Last (IsRecapture))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Say "$Move gives two pieces for a rook and a pawn on $Square."))

(Fault pieceActivity (Weighty)
  (InstVar $Piece IkMan (IsOurs IsQRBN IsNotEnPrise))
  (InstVar $Pawn IkMan (IsTheirs IsPawn))
  (Play $Move (IsSafe IsNotRecapture IsNotEvasion (Mover $Piece) (Victim $Pawn)))
  (Play $Reply (IsNotCapture))
  (Where $Piece (IsEnPrise))
  (Play $Flight ((Mover $Piece) IsNotCapture))
  (Test (= (AtOtherEnd (Count $Pawn)) 1))
  (Say "$Move goes after $Pawn, and $Reply gains time by attacking the $Piece-kind."))

;; Endings

(Fault passedPawn
  (InstVar $Pawn IkMan (IsTheirs IsPassed IsNotUnstoppable))
  (Play $Move ((Mover IsKing)))
  (Where $Pawn (IsUnstoppable))
  (Lasting (Where $Pawn ((Or IsUnstoppable IsQueen))))
  (Say "$Move leaves the king outside the square of $Pawn, which it can no longer catch."))

(Merit passedPawn (AnyTurn)
  (Play $Move ((Mover IsPawn) IsNotPromotion))
  (InstVar $Pawn IkMan ((MoverOf $Move) IsUnstoppable))
  (InstVar $King IkMan (IsTheirs IsKing))
  (Lasting (Where $Pawn ((Or IsUnstoppable IsQueen))))
  (Say "$Move leaves $King outside the square of $Pawn."))

(Merit passedPawn
  (InstVar $Pawn IkMan (IsTheirs IsPassed))
  (Exists (Pass) (Where $Pawn (IsUnstoppable)))
  (Play $Move ((Mover IsKing) IsNotCapture))
  (Where $Pawn (IsNotUnstoppable))
  (Lasting (Unless (Where $Pawn ((Or IsUnstoppable IsQueen)))))
  (Say "$Move steps into the square of $Pawn."))

(Merit opposition (AnyTurn)
  (Test (= (Count IsQRBN) 0))
  (InstVar $King IkMan (IsTheirs IsKing))
  (Play $Move ((Mover IsKing) IsNotCapture (To (Opposes $King))))
  (Play $Reply ((Mover $King) IsNotCapture))
  (Say "$Move takes the opposition, and $King gives way."))

(Merit passedPawn (AnyTurn)
  (Play $Move (IsPromotion))
  (Lasting (InstVar $Queen IkMan ((MoverOf $Move) IsQRBN)))
  (Say "$Move promotes the pawn."))

(Merit passedPawn (AnyTurn)
  (Test (> Loss 4))
  (Play $Move ((Mover IsPassed) IsNotPromotion))
  (InstVar $Pawn IkMan ((MoverOf $Move)))
  (Within 8)
  (InstVar $Piece IkMan (IsTheirs IsQRBN))
  (Play $Stop ((Mover $Piece) (Victim $Pawn (Or OurRank7 OurRank8))))
  (Play $Take ((Victim $Piece)))
  (Gains Balance 200)
  (Say "$Move pushes the passed pawn on the $Pawn-file, for which $Them gives the $Piece-kind with $Stop."))

(Merit passedPawn (AnyTurn)
  (Play $Move ((Mover IsPassed) IsNotPromotion (To (Or OurRank6 OurRank7))))
  (InstVar $Pawn IkMan ((MoverOf $Move)))
  (Gains (Advance $Pawn))
  (Say "$Move pushes the passed pawn on the $Pawn-file toward promotion."))

(Fault simplification
  (Play $Move ())
  (Within 3)
  (Play $Trade ((Victim IsQRBN)))
  (Play $Take ((Victim IsQRBN)))
  (Test (= (Count IsQRBN) 0))
  (Lasting (Test (= (Count IsQRBN) 0)))
  (Test (< Score -200))
  (Say "$Move lets the last pieces be traded, and the pawn ending is lost."))

(Fault simplification
  (Play $Move (IsTrade))
  (Play $Take (IsEvenRecapture))
  (Lasting (Test (= (Count IsQRBN) 0)))
  (Test (< Score -200))
  (Say "$Move trades the last pieces, and the pawn ending is lost."))

(Merit simplification
  (Play $Move (IsTrade))
  (Play $Take (IsEvenRecapture))
  (Lasting (Test (= (Count IsQRBN) 0)))
  (Test (> Score 200))
  (Say "$Move trades the last pieces, and the pawn ending is won."))

(Merit simplification
  (Play $Move (IsNotCapture))
  (Within 2)
  (Play $Trade ((Victim IsQRBN)))
  (Play $Take (IsRecapture (Victim IsQRBN)))
  (Test (= (Count IsQRBN) 0))
  (Lasting (Test (= (Count IsQRBN) 0)))
  (Test (> Score 200))
  (Say "$Move leads to the trade of the last pieces by $Trade, and the pawn ending is won."))

;; Tactics that win nothing outright

(Merit fork (AnyTurn)
  (Test (> Loss 4))
  (Play $Move (IsSafe))
  (InstVar $First IkMan (IsHit IsNotPawn))
  (InstVar $Second IkMan (IsHit IsQRBN (Not $First) (Not (WorthMoreThan $First))))
  (Exists (Play $Reply ((Not (Victim (MoverOf $Move))))) (Play $Blow ((Victim (Or $First $Second)))))
  (Say "$Move forks $First and $Second."))

(Merit discoveredAttack (AnyTurn)
  (Test (> Loss 4))
  (Play $Move (IsNotCastling))
  (InstVar $Target IkMan (IsTheirs IsQRBN IsEnPrise))
  (InstVar $Slider IkMan (IsOurs (Attacks $Target) (Not (MoverOf $Move))))
  (Where $Move ((From (Between $Slider $Target))))
  (Unless (Where $Target ((Attacks $Slider))))
  (Lasting (Unless (Where $Target ())))
  (Say "$Move uncovers an attack by $Slider on $Target."))

(Fault trappedPiece
  (InstVar $Piece IkMan (IsOurs IsQRBN))
  (InstVar $Square IkSquare (IsVacant (SafeFor $Piece)))
  (Play $Move ((Mover (Not $Piece)) (To $Square)))
  (Play $Reply (IsSafe IsNotCheck (Then (Attacks $Piece))))
  (Where $Piece (IsEnPrise IsTrapped IsNotPinned))
  (Say "$Move takes $Square away from $Piece, which has no safe square when $Reply attacks it."))

(Merit trappedPiece (AnyTurn)
  (Test (> Loss 4))
  (InstVar $Piece IkMan (IsTheirs IsQRBN IsNotPinned (Or IsNotTrapped IsNotEnPrise) IsNotOnTheirBackRank))
  (Play $Move (IsSafe IsNotCheck IsNotCapture))
  (Where $Piece (IsTrapped IsNotPinned))
  (Either (Where $Piece (IsHit (Not (WorthAs (MoverOf $Move))))) (Test (> (AtStart (Mobility $Piece)) 1)))
  (Within 5)
  (Play $Blow ((Victim $Piece)))
  (Test (> (Swapper $Blow) 0))
  (Say "$Move leaves $Piece with no safe square."))

(Merit material (AnyTurn)
  (Test (> Loss 4))
  (InstVar $Prey IkMan (IsTheirs IsEnPrise))
  (Play $Move ((Victim $Prey) IsNotRecapture))
  (Test (> (Swapper $Move) 0))
  (Unless (Play $Take (IsRecapture)) (Test (< (Swapper $Move) 200)))
  (Lasting (Unless (Where $Prey ())))
  (Say "$Move takes $Prey."))

;; The kings

(Merit kingAttack (AnyTurn)
  (InstVar $King IkMan (IsTheirs IsKing))
  (InstVar $Pawn IkMan ((Shields $King)))
  (Play $Move ((Victim $Pawn)))
  (Unless (Play $Take (IsRecapture)) (Where $Move ((Mover IsPawn))))
  (Test (> (Count IsOurs IsQRBN) 1))
  (Where $King (IsNotOnCentralFile))
  (Lasting (Test (< (Count (Shields $King)) (AtStart (Count (Shields $King)))))
           (Unless (Where $Pawn ()))
           (Exists (InstVar $Queen IkMan (IsOurQueen)) (InstVar $Near IkMan (IsAttacker))))
  (Say "$Move takes $Pawn from the cover of $King."))

(Merit kingAttack (AnyTurn)
  (InstVar $King IkMan (IsTheirs IsKing IsOnTheirBackRank))
  (Play $Move (IsCheck))
  (Unless (InstVar $Stay IkMove ((Not (Mover $King) (To IsNotOnTheirBackRank)))))
  (Play $Flight ((Mover $King)))
  (Lasting (Where $King (IsNotOnTheirBackRank)) (Test (> (Count IsOurQueen) 0)) (Test (> (Count IsAttacker) 0)))
  (Test (> (Count IsOurs IsQRBN) 2))
  (Say "$Move drives $King off the back rank."))

(Merit kingAttack (AnyTurn)
  (Test (> Loss 4))
  (InstVar $King IkMan (IsTheirs IsKing IsNotOnCentralFile))
  (Play $Move (IsCapture))
  (Play $Take (IsRecapture (Mover (Shields $King) (Or FileB FileG)) (Then IsDoubled)))
  (InstVar $Pawn IkMan ((MoverOf $Take)))
  (Lasting (Where $Pawn ((Not (Or FileB FileG)))) (Test (> (Count IsOurQueen) 0)))
  (Say "$Move breaks up the pawns in front of $King, as $Take takes back."))

(Merit kingAttack (AnyTurn)
  (Test (> Loss 4))
  (Test (> MoveNumber 6))
  (InstVar $King IkMan (IsTheirs IsKing IsOnCentralFile))
  (Play $Move ((Mover IsPawn) IsNotRecapture (Or (Victim IsPawn IsCentre) (Then (Attacks IsPawn IsCentre)))))
  (Loses (Count IsPawn (Or FileC IsOnCentralFile)) 2)
  (Test (> (AtEnd (Count $King IsOnCentralFile)) 0))
  (Test (> (AtEnd (Count IsOurQueen)) 0))
  (Either (Test (= (AtEnd (Count IsOurs IsKing IsOnCentralFile)) 0))
          (Test (< (Count IsUndeveloped) (Count IsTheirs IsMinor IsOnTheirBackRank))))
  (Say "$Move opens the centre while $Them's king is still there."))

(Fault kingSafety
  (InstVar $King IkMan (IsOurs IsKing))
  (Play $Move ((Mover IsPawn) IsNotEvasion))
  (Play $Check (IsCheck IsNotCapture))
  (Where $Move ((From (Between (MoverOf $Check) $King))))
  (Test (> (Count IsTheirQueen) 0))
  (Say "$Move opens a line to $King, and $Check follows."))

(Fault kingSafety
  (InstVar $King IkMan (IsOurs MayCastle))
  (Play $Move ((Mover $King) IsNotCastling))
  (Lasting (Where $King ((Not MayCastle) (Or IsOnCentralFile FileF))) (Test (> (Count IsTheirQueen) 0)))
  (Say "$Move gives up castling while $Them still has the queen."))

(Merit kingSafety (AnyTurn)
  (InstVar $King IkMan (IsTheirs MayCastle))
  (Play $Move (IsCheck))
  (Unless (InstVar $Block IkMove (IsSafe (Not (Mover $King)))))
  (Play $Flight ((Mover $King)))
  (Lasting (Where $King ((Not MayCastle) (Or IsOnCentralFile FileF))))
  (Test (> (AtEnd (Count IsOurQueen)) 0))
  (Say "$Move costs $King its right to castle."))

(Fault kingSafety
  (InstVar $King IkMan (IsOurs IsKing IsNotOnCentralFile))
  (InstVar $Pawn IkMan ((Shields $King) (OnFileOf $King)))
  (Play $Move (IsCapture (Mover $Pawn)))
  (Lasting (Test (= (Count IsOurs IsPawn (OnFileOf (OriginOf $Move))) 0)) (Test (> (Count IsTheirQueen) 0)))
  (Say "$Move opens the $Pawn-file in front of $King."))

(Fault kingSafety
  (Test (< Loss 40))
  (InstVar $King IkMan (IsOurs IsKing IsNotOnCentralFile))
  (Play $Move ((Mover (Shields $King))))
  (Test (< (Count (Shields $King)) (AtStart (Count (Shields $King)))))
  (Loses (Count (Shields $King)))
  (Test (> (AtEnd (Count IsTheirQueen)) 0))
  (Either (Test (< Loss 10)) (Gains (Count IsTheirAttacker)))
  (Say "$Move takes a pawn from the cover of $King."))

(Fault kingSafety
  (Test (< MoveNumber 11))
  (InstVar $King IkMan (IsOurs IsKing FileE IsOnOurBackRank))
  (Play $Move (IsQuiet (Mover IsPawn FileF OurRank2) (To OurRank3)))
  (InstVar $Square IkSquare ((OriginOf $Move)))
  (Lasting (Where $King (FileE)) (Unless (Where $Square ((Man IsOurs)))) (Test (> (Count IsTheirQueen) 0)))
  (Say "$Move opens the diagonal to $King before it has castled."))

(Merit kingAttack (AnyTurn)
  (Test (> MoveNumber 7))
  (Test (< Ply 2))
  (InstVar $King IkMan (IsTheirs IsKing))
  (Play $Move ((Mover IsQRBN (Not IsAttacker)) (Then IsAttacker) IsNotRecapture))
  (InstVar $Piece IkMan ((MoverOf $Move)))
  (Gains (Count IsAttacker))
  (Test (> (AtEnd (Count IsAttacker $Piece)) 0))
  (Test (> (AtEnd (Count IsOurQueen)) 0))
  (Test (> (AtEnd (+ (Count IsAttacker) (Count IsAttacker IsQueen))) 2))
  (Say "$Move brings the $Piece-kind into the attack on $King."))

(Merit kingAttack (AnyTurn)
  (Test (< Ply 2))
  (InstVar $King IkMan (IsTheirs IsKing IsNotOnCentralFile))
  (InstVar $Home IkMan (IsOurs IsKing))
  (Play $Move (IsQuiet (Mover IsPawn IsNotPassed) (To (Or OurRank4 IsInTheirHalf) (Or (AheadOf $King) (AheadOf (Shields $King))))))
  (InstVar $Pawn IkMan ((MoverOf $Move)))
  (Test (> (Distance $Home $Pawn) 3))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Gains (Advance $Pawn))
  (Test (> (AtEnd (Count IsOurQueen)) 0))
  (Say "$Move advances a pawn against $King."))

(Fault kingSafety
  (InstVar $King IkMan (IsOurs IsKing))
  (Play $Move ((Mover $King) IsNotCastling))
  (Where $King ((Or IsOnCentralFile FileF (Not (Or OurRank1 OurRank2)))))
  (Gains (Advance $King))
  (Test (> (AtEnd (Count IsTheirQueen)) 0))
  (Test (> (AtEnd (Count IsTheirs IsQRBN)) 2))
  (Say "$Move brings the king out while $Them still has the queen and other pieces."))

;; Passed pawns and the active king

(Fault passedPawn
  (InstVar $Pawn IkMan (IsTheirs IsPassed))
  (Play $Move ((Mover (AheadOf $Pawn) (NextTo $Pawn)) (To (Not (AheadOf $Pawn)))))
  (Within 2)
  (Play $Push ((Mover $Pawn)))
  (Gains (Advance $Pawn))
  (Say "$Move stops blocking the passed pawn on the $Pawn-file, which advances with $Push."))

(Merit passedPawn (AnyTurn)
  (Play $Move ((Or (Mover IsPawn) (Victim IsPawn)) IsNotRecapture))
  (InstVar $Pawn IkMan (IsOurs IsPassed))
  (Test (= (AtStart (Count $Pawn IsPassed)) 0))
  (Either (Test (> (Advance $Pawn) 4)) (Exists (Test (< (Count IsQRBN) 7)) (Gains (Advance $Pawn))))
  (Lasting (Where $Pawn (IsPassed)))
  (Say "$Move makes $Pawn a passed pawn."))

(Merit passedPawn (AnyTurn)
  (Play $Move ((Mover IsPassed) IsNotPromotion (To (Not OurRank3))))
  (InstVar $Pawn IkMan ((MoverOf $Move)))
  (Gains (Advance $Pawn))
  (Say "$Move advances the passed pawn on the $Pawn-file."))

(Merit passedPawn
  (InstVar $Pawn IkMan (IsTheirs IsPassed (Not IsInTheirHalf)))
  (Play $Move (IsQuiet (Mover IsNotPawn) (To (AheadOf $Pawn))))
  (Lasting (Where $Pawn (IsPassed)) (InstVar $Blocker IkMan (IsOurs (AheadOf $Pawn))))
  (Say "$Move blocks the way of the passed pawn on the $Pawn-file."))

(Merit kingActivity (AnyTurn)
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 4))
  (Either (Test (< Loss 5)) (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 3)))
  (Play $Move ((Mover IsKing) IsNotCastling IsNotCapture))
  (InstVar $King IkMan ((MoverOf $Move)))
  (Test (> (Centrality $King) (AtStart (Centrality $King))))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Gains (Centrality $King))
  (Say "$Move brings the king nearer to the centre for the ending."))

(Merit kingActivity (AnyTurn)
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 4))
  (Either (Test (< Loss 5)) (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 3)))
  (Play $Move ((Mover IsKing) IsNotCastling IsQuiet))
  (InstVar $King IkMan ((MoverOf $Move)))
  (InstVar $Pawn IkMan (IsTheirs IsPawn (Not (DefendedBy IsPawn))))
  (Test (< (Distance $King $Pawn) (AtStart (Distance $King $Pawn))))
  (Loses (Distance $King $Pawn))
  (Test (< (AtEnd (Distance $King $Pawn)) 4))
  (Say "$Move brings the king nearer to $Pawn."))

(Merit kingActivity (LastResort)
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 7))
  (Play $Move ((Mover IsKing) IsNotCastling IsQuiet (To (Not (Or OurRank7 OurRank8)))))
  (InstVar $King IkMan ((MoverOf $Move)))
  (Test (> (Advance $King) (AtStart (Advance $King))))
  (Gains (Advance $King))
  (Say "$Move brings the king up the board."))

(Merit kingActivity (LastResort)
  (Test (< Loss 3))
  (Test (< (Count IsTheirs IsQRBN) 6))
  (Play $Move ((Mover IsKing) IsNotCastling IsQuiet))
  (InstVar $King IkMan ((MoverOf $Move)))
  (Test (> (Centrality $King) (AtStart (Centrality $King))))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Gains (Centrality $King))
  (Say "$Move brings the king nearer to the centre."))

(Fault passedPawn
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 2))
  (InstVar $King IkMan (IsOurs IsKing))
  (InstVar $Pawn IkMan (IsTheirs IsPassed))
  (Play $Move ((Mover $King) IsNotCapture))
  (Lasting (Where $Pawn (IsPassed)) (Where $King ((Not (AheadOf $Pawn)) (Not (NextTo (AheadOf $Pawn))))))
  (Test (> (AtOtherEnd (Count $Pawn IsPassed)) 0))
  (Say "$Move leaves the king out of the path of $Pawn."))

(Fault kingActivity
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsTheirQueen)) 3))
  (Play $Move ((Mover IsKing) IsNotCapture))
  (InstVar $King IkMan ((MoverOf $Move)))
  (Test (< (Centrality $King) (AtStart (Centrality $King))))
  (Test (<= (Advance $King) (AtStart (Advance $King))))
  (Loses (Centrality $King))
  (Test (> (AtOtherEnd (Centrality $King)) (AtStart (Centrality $King))))
  (Say "$Move takes the king away from the centre in an ending."))

;; Trades and captures

(Fault simplification
  (Test (< Balance -100))
  (Play $Move (IsTrade))
  (Play $Take (IsEvenRecapture))
  (Loses (Count IsQRBN) 2)
  (Test (< (AtEnd Balance) 0))
  (Say "$Move trades pieces while $Us is behind in material."))

(Merit simplification
  (Test (> Balance 0))
  (Play $Move (IsTrade))
  (Play $Take (IsEvenRecapture))
  (Loses (Count IsQRBN) 2)
  (Test (> (AtEnd Balance) 0))
  (Test (> Score 50))
  (Say "$Move trades pieces while $Us is ahead in material."))

(Merit simplification (AnyTurn)
  (Test (> Loss 4))
  (Test (> Balance 0))
  (Play $Move ((Mover IsQueen)))
  (Either (Exists (Where $Move ((Victim IsQueen))) (Play $Take (IsEvenRecapture)))
          (Exists (Play $Trade ((Victim (MoverOf $Move)) (Mover IsQueen))) (Play $Take (IsRecapture))))
  (Lasting (Test (= (Count IsQueen) 0)))
  (Test (> (AtEnd Balance) 0))
  (Test (> Score 100))
  (Say "$Move gets the queens off the board, with $Us ahead in material."))

(Merit simplification (AnyTurn)
  (Play $Move (IsCheck (Mover IsQueen)))
  (Play $Reply ((Mover IsQueen) IsNotCapture))
  (Play $Trade ((Victim IsQueen)))
  (Lasting (Test (= (Count IsQueen) 0)))
  (Say "$Move leads to the trade of queens by $Trade."))

(Fault simplification
  (Play $Move (IsTrade (Mover IsQueen)))
  (Play $Take (IsEvenRecapture))
  (Lasting (Test (= (Count IsQueen) 0)))
  (Test (< (AtStart Balance) 100))
  (Say "$Move trades the queens, which $Us does better to keep."))

;; Squares and files

(Merit seventhRank (AnyTurn) (Weighty)
  (Test (> Loss 4))
  (Play $Move (IsSafe IsCheck (Mover IsRook (Not OurRank7)) (To OurRank7)))
  (Play $Flight ((Mover IsKing)))
  (Say "$Move takes the rook to the seventh rank with check."))

(Merit seventhRank (AnyTurn) (Weighty)
  (Test (> Loss 4))
  (Play $Move (IsSafe IsNotRecapture (Mover IsRook (Not OurRank7)) (To OurRank7)))
  (InstVar $Prey IkMan (IsTheirs IsPawn OurRank7 (AttackedBy (MoverOf $Move))))
  (Gains (Count IsOurs IsRook OurRank7))
  (Say "$Move takes the rook to the seventh rank, where it bears on $Prey."))

(Merit seventhRank (AnyTurn)
  (Play $Move ((Mover (Or IsRook IsQueen) (Not OurRank7)) (To OurRank7) IsNotRecapture))
  (InstVar $Piece IkMan ((MoverOf $Move)))
  (Exists (InstVar $Prey IkMan (IsTheirs (Or (And IsKing OurRank8) (And IsPawn OurRank7)))))
  (Gains (Count IsOurs (WorthAs $Piece) OurRank7))
  (Say "$Move takes the $Piece-kind to the seventh rank."))

(Merit seventhRank
  (Test (< Loss 10))
  (InstVar $Piece IkMan (IsOurs (Or IsRook IsQueen) (Not OurRank7)))
  (Play $Move ((Mover $Piece) (To OurRank7) IsQuiet IsSafe))
  (Exists (InstVar $Prey IkMan (IsTheirs (Or (And IsKing OurRank8) (And IsPawn OurRank7)))))
  (Lasting (Unless (Where $Piece ())))
  (Say "$Move enters the seventh rank with the $Piece-kind, which is then traded off."))

(Merit pieceActivity (AnyTurn) (Weighty)
  (Test (> Loss 4))
  (Play $Move (IsSafe IsQuiet (Mover IsRook (Not IsDeep)) (To OurRank6)))
  (InstVar $Prey IkMan (IsTheirs IsPawn (AttackedBy (MoverOf $Move)) (Not (DefendedBy IsPawn))))
  (Gains (Count IsOurs IsRook IsDeep))
  (Say "$Move brings the rook into $Them's position, where it bears on $Prey."))

(Merit outpost (AnyTurn)
  (Play $Move ((Mover IsMinor) (Then IsOutpost (Or IsKnight IsInTheirHalf)) IsNotEvasion))
  (InstVar $Piece IkMan ((MoverOf $Move)))
  (InstVar $Square IkSquare ($Piece))
  (Lasting (Where $Square ((Man IsOurs IsMinor IsOutpost))))
  (Say "$Move puts the $Piece-kind on an outpost, where no pawn can attack it."))

(Merit openFile (AnyTurn)
  (Play $Move ((Mover IsRook) (Then IsOnOpenFile) IsNotRecapture))
  (InstVar $Square IkSquare ((TargetOf $Move) (Not (OnFileOf (OriginOf $Move)))))
  (Exists (InstVar $Partner IkMan (IsOurs IsRook (OnFileOf $Square) (Defends $Square))))
  (Gains (Count IsOurs IsRook IsOnOpenFile (OnFileOf $Square)))
  (Say "$Move doubles the rooks on the open $Square-file."))

(Merit openFile (AnyTurn)
  (Play $Move ((Mover IsRook) (Then IsOnOpenFile) IsNotRecapture))
  (InstVar $Square IkSquare ((TargetOf $Move) (Not (OnFileOf (OriginOf $Move)))))
  (Test (> (Count IsPawn) 4))
  (Gains (Count IsOurs IsRook IsOnOpenFile (OnFileOf $Square)))
  (Say "$Move puts a rook on the open $Square-file."))

;; The opening

(Merit development (AnyTurn)
  (Test (< MoveNumber 20))
  (Test (> (Count IsQRBN) 8))
  (Play $Move ((Mover IsUndeveloped) (To IsNotOnOurBackRank) IsNotCapture))
  (InstVar $Target IkMan (IsHit (Or IsQueen IsRook)))
  (Play $Reply ((Mover $Target)))
  (Loses (Count IsUndeveloped))
  (Say "$Move develops a piece with gain of time, by attacking $Target."))

(Merit kingSafety
  (Test (> (Count IsTheirQueen) 0))
  (InstVar $King IkMan (IsOurs IsKing IsOnCentralFile))
  (Play $Move (IsCastling))
  (Lasting (Where $King (IsNotOnCentralFile (Not FileF) IsOnOurBackRank)))
  (Say "$Move takes the king out of the centre."))

(Fault development
  (Test (< MoveNumber 13))
  (Test (> (Count IsUndeveloped) 1))
  (Play $Move (IsQuiet (Mover IsQueen)))
  (Play $Reply ((Mover IsNotQueen) (Then (Attacks (MoverOf $Move)))))
  (Play $Flight ((Mover (MoverOf $Move)) IsNotCapture))
  (Test (> (AtEnd (Count IsUndeveloped)) (AtOtherEnd (Count IsUndeveloped))))
  (Say "$Move brings the queen out early, and $Reply gains time by attacking it."))

(Fault development
  (Test (< MoveNumber 13))
  (Test (< Loss 20))
  (Test (> (Count IsUndeveloped) 1))
  (InstVar $Piece IkMan (IsOurs IsQRBN IsNotOnOurBackRank IsNotEnPrise))
  (Play $Move (IsQuiet (Mover $Piece)))
  (Test (> (AtEnd (Count IsUndeveloped)) (AtOtherEnd (Count IsUndeveloped))))
  (Say "$Move moves the $Piece-kind again while other pieces are still at home."))

(Fault development
  (Test (< MoveNumber 20))
  (Test (> (Count IsQRBN) 8))
  (InstVar $Piece IkMan (IsOurs (Or IsMinor IsQueen) IsNotOnOurBackRank IsNotEnPrise))
  (Play $Move (IsQuiet (Mover $Piece) (To IsOnOurBackRank)))
  (Say "$Move loses time by withdrawing the $Piece-kind to the back rank."))

;; Pawn structure and bishops

(Fault pawnWeakness
  (Test (< Loss 20))
  (Play $Move ((Mover IsPawn)))
  (InstVar $Pawn IkMan (IsOurExposedPawn IsIsolated))
  (Test (= (AtStart (Count $Pawn IsIsolated)) 0))
  (Lasting (Where $Pawn (IsIsolated)))
  (Gains (Count IsOurWeakPawn))
  (Say "$Move leaves $Pawn isolated."))

(Fault pawnWeakness
  (Test (< Loss 20))
  (Play $Move (IsCapture (Mover IsPawn) (Then IsDoubled)))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Gains (Count IsOurs IsDoubled (OnFileOf $Square)))
  (Say "$Move doubles the pawns on the $Square-file."))

(Fault pawnWeakness
  (Test (< Loss 20))
  (Play $Move ((Mover IsPawn)))
  (InstVar $Pawn IkMan (IsOurExposedPawn IsBackward))
  (Test (= (AtStart (Count $Pawn IsBackward)) 0))
  (Lasting (Where $Pawn (IsBackward)))
  (Say "$Move leaves $Pawn backward."))

(Fault outpost
  (Play $Move ((Mover IsPawn)))
  (Within 2)
  (Play $Jump ((Mover IsTheirs IsKnight) (Then IsHole)))
  (InstVar $Square IkSquare ((TargetOf $Jump)))
  (Exists (Before $Move) (Where $Square ((CoveredBy (MoverOf $Move)))))
  (Lasting (Where $Square ((Man IsTheirs IsKnight))))
  (Say "$Move gives up $Square for good, and $Jump puts a knight there."))

(Merit pawnWeakness (AnyTurn)
  (Test (< Loss 15))
  (Play $Move (IsCapture))
  (Play $Take (IsEvenRecapture (Mover IsPawn) (Then IsTheirWeakPawn IsDoubled)))
  (InstVar $Square IkSquare ((TargetOf $Take)))
  (Gains (Count IsTheirs IsDoubled (OnFileOf $Square)))
  (Say "$Move leaves $Them with doubled pawns on the $Square-file after $Take."))

(Merit pawnWeakness (AnyTurn)
  (Test (< Loss 15))
  (Play $Move (IsCapture))
  (Play $Take (IsEvenRecapture))
  (InstVar $Pawn IkMan (IsTheirExposedPawn IsIsolated))
  (Test (= (AtStart (Count $Pawn IsIsolated)) 0))
  (Lasting (Where $Pawn (IsIsolated)))
  (Say "$Move leaves $Pawn isolated after $Take."))

(Fault bishopPair
  (Test (< Loss 20))
  (Play $Move ((Mover IsBishop) (Victim IsKnight) IsNotRecapture))
  (Play $Take (IsRecapture))
  (Test (= (AtStart (Count IsOurs IsBishop)) 2))
  (Lasting (Test (< (Count IsOurs IsBishop) 2)))
  (Test (= (AtEnd (Count IsTheirs IsBishop)) 2))
  (Say "$Move gives a bishop for a knight, and leaves $Them with the bishop pair."))

(Merit bishopPair (AnyTurn)
  (Test (< Loss 20))
  (Play $Move ((Mover IsKnight) (Victim IsBishop) IsNotRecapture))
  (Lasting (Test (= (Count IsOurs IsBishop) 2)) (Test (< (Count IsTheirs IsBishop) 2)))
  (Test (= (AtStart (Count IsTheirs IsBishop)) 2))
  (Say "$Move takes one of the two bishops, and leaves $Us alone with the pair."))

(Fault badBishop
  (Test (< Loss 20))
  (Unless (InstVar $Home IkMan (IsUndeveloped)))
  (InstVar $Bishop IkMan (IsOurs IsBishop IsNotBadBishop))
  (Play $Move ((Mover IsPawn) (To (OnColourOf $Bishop))))
  (Lasting (Where $Bishop (IsBadBishop)))
  (Say "$Move puts one more pawn on the colour of $Bishop, which is left behind blocked pawns."))

(Merit badBishop
  (Test (< Loss 20))
  (InstVar $Bishop IkMan (IsOurs IsBadBishop))
  (Play $Move (IsTrade (Mover $Bishop)))
  (Play $Take (IsEvenRecapture))
  (Lasting (Unless (Where $Bishop ())))
  (Say "$Move trades off $Bishop, which its own pawns hemmed in."))

;; The centre

(Merit centre (AnyTurn)
  (Test (< Loss 25))
  (Test (> (Count IsQRBN) 4))
  (Play $Move ((Mover IsPawn IsNotCentre) (To IsCentre) IsQuiet))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Lasting (Where $Square ((Man IsOurs IsPawn))))
  (Say "$Move puts a pawn in the centre."))

(Merit pawnBreak (AnyTurn)
  (Test (< Loss 30))
  (Play $Move ((Mover IsPawn) IsQuiet))
  (InstVar $Pawn IkMan (IsTheirs IsPawn (AttackedBy (MoverOf $Move)) (Or IsCentre (NextTo IsCentre))))
  (InstVar $Lever IkMan ((MoverOf $Move)))
  (Lasting (Unless (Where $Lever ((OriginOf $Move)))))
  (Say "$Move challenges $Pawn."))

(Merit pawnBreak (AnyTurn) (Weighty)
  (Test (> Loss 4))
  (Play $Move (IsEnPassant))
  (InstVar $Square IkSquare ((OriginOf $Move)))
  (Lasting (Test (= (Count IsOurs IsPawn (OnFileOf $Square)) 0)))
  (Say "$Move takes en passant and opens the $Square-file for $Us."))

(Merit pawnBreak (AnyTurn) (Weighty)
  (Test (> Loss 4))
  (Test (< Loss 30))
  (Play $Move ((Mover IsPawn) IsQuiet))
  (InstVar $Pawn IkMan (IsTheirs IsPawn (AttackedBy (MoverOf $Move))))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (InstVar $Lever IkMan ((MoverOf $Move)))
  (Lasting (Unless (Where $Lever ((OriginOf $Move)))))
  (Say "$Move is the pawn break against $Pawn."))

(Merit outpost
  (Test (< Loss 15))
  (Test (> (Count IsTheirs IsPawn) 3))
  (Play $Move ((Mover IsKnight IsNotHole) (Then IsHole) IsQuiet))
  (Lasting (InstVar $Knight IkMan ((MoverOf $Move) IsHole)))
  (Say "$Move puts the knight where no pawn can attack it."))

(Merit outpost
  (Test (< Loss 20))
  (Play $Move ((Mover IsKnight) (Then IsHole) IsNotCapture))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Play $Take ((Mover IsMinor) (Victim (MoverOf $Move))))
  (Play $Back (IsRecapture (Mover IsPawn)))
  (Lasting (Where $Square ((Man IsOurs IsPawn))))
  (Say "$Move takes the outpost on $Square, which a pawn holds after $Take $Back."))

(Merit outpost
  (Test (< Loss 20))
  (InstVar $Knight IkMan (IsOurs IsKnight IsNotOutpost))
  (Play $Move ((Mover $Knight) (Then IsHole IsInTheirHalf) IsQuiet IsSafe))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Test (> (Count IsTheirs IsPawn) 3))
  (Lasting (Unless (Where $Knight ((Not IsInTheirHalf)))))
  (Say "$Move brings the knight into $Them's half at $Square, where no pawn can attack it."))

(Merit outpost
  (Test (< Loss 20))
  (Play $Move ((Mover IsKnight) IsQuiet))
  (InstVar $Knight IkMan ((MoverOf $Move) IsNotHole))
  (Play $Reply ())
  (Play $Jump ((Mover $Knight) (Then IsHole) IsNotCapture))
  (InstVar $Square IkSquare ((TargetOf $Jump)))
  (Either (Lasting (Where $Knight ($Square IsHole)))
          (Exists (Where $Square (IsInTheirHalf)) (Lasting (Unless (Where $Knight ((Not IsInTheirHalf)))))))
  (Say "$Move sends the knight on its way to $Square, where no pawn can attack it."))

(Merit outpost
  (Test (< Loss 10))
  (Test (> (Count IsTheirs IsPawn) 3))
  (Play $Move ((Mover IsKnight IsNotHole) IsQuiet (To IsInTheirHalf (CoveredBy IsOurs IsPawn))))
  (InstVar $Knight IkMan ((MoverOf $Move) IsNotHole))
  (InstVar $Square IkSquare ($Knight))
  (Lasting (Where $Knight ($Square)))
  (Say "$Move posts the knight on $Square, in $Them's half, where a pawn supports it."))

(Merit outpost
  (Test (< Loss 15))
  (Test (> (Count IsTheirs IsPawn) 3))
  (InstVar $Square IkSquare (IsVacant IsHole (Or IsOutpost IsInTheirHalf) (Not (CoveredBy IsOurs IsKnight))))
  (Play $Move ((Mover IsKnight IsNotOutpost) IsQuiet (Then (Covers $Square))))
  (InstVar $Knight IkMan ((MoverOf $Move) IsNotOutpost))
  (Lasting (Where $Square (IsHole)) (Where $Knight ((Or $Square (Covers $Square)))))
  (Say "$Move brings the knight within a move of $Square, where no pawn can attack it."))

(Merit openFile
  (Test (< Loss 20))
  (Play $Move ((Mover IsRook) (Then IsOnHalfOpenFile) IsQuiet))
  (InstVar $Square IkSquare ((TargetOf $Move) (Not (OnFileOf (OriginOf $Move)))))
  (Test (> (Count IsPawn) 5))
  (Gains (Count IsOurs IsRook IsOnHalfOpenFile (OnFileOf $Square)))
  (Say "$Move puts a rook on the half-open $Square-file."))

(Merit openFile
  (Test (< Loss 10))
  (Play $Move ((Mover IsQueen) (Then IsOnOpenFile) IsQuiet))
  (InstVar $Square IkSquare ((TargetOf $Move) (Not (OnFileOf (OriginOf $Move)))))
  (Test (> (Count IsPawn) 5))
  (Gains (Count IsOurQueen IsOnOpenFile (OnFileOf $Square)))
  (Say "$Move puts the queen on the open $Square-file."))

(Merit development
  (Test (< MoveNumber 20))
  (Test (> (Count IsQRBN) 8))
  (Test (< Loss 20))
  (InstVar $Piece IkMan (IsUndeveloped))
  (Play $Move ((Mover $Piece) (To IsNotOnOurBackRank) IsNotCapture))
  (Loses (Count IsUndeveloped))
  (Say "$Move develops a $Piece-kind."))

(Merit openFile
  (Test (< Loss 10))
  (Test (> (Count IsPawn) 5))
  (Play $Move ((Mover IsBishop) IsQuiet))
  (Either (Test (> MoveNumber 10)) (Test (< (Count IsPawn) 14)))
  (InstVar $Bishop IkMan ((MoverOf $Move)))
  (Either (Test (< Loss 5)) (Unless (InstVar $Target IkMan (IsHit IsQRBN))))
  (InstVar $Square IkSquare ($Bishop))
  (InstVar $End IkSquare (IsNotOurs (CoveredBy $Bishop)))
  (Test (> (Count IsNotOurs (CoveredBy $Bishop) (InLineWith $Square $End)) 3))
  (Where $Move ((Not (From (InLineWith $Square $End)))))
  (Unless (InstVar $Further IkSquare ((CoveredBy $Bishop) (InLineWith $Square $End)))
          (Test (> (Distance $Bishop $Further) (Distance $Bishop $End))))
  (Lasting (Where $Bishop ((InLineWith $Square $End))))
  (Say "$Move gives the bishop a clear diagonal, as far as $End."))

(Merit openFile
  (Test (< Loss 5))
  (Test (> (Count IsPawn) 5))
  (InstVar $Piece IkMan (IsOurs IsSlider))
  (Play $Move ((Mover $Piece) IsQuiet IsNotCheck))
  (InstVar $Square IkSquare ((TargetOf $Move)))
  (Play $Reply ((Not (Then (Attacks $Piece)))))
  (Play $Next ((Mover $Piece)))
  (InstVar $End IkSquare ((TargetOf $Next)))
  (Test (> (Distance $Square $End) 2))
  (Where $Move ((Not (From (InLineWith $Square $End)))))
  (Lasting (Unless (Where $Piece ((OriginOf $Move)))))
  (Say "$Move puts the $Piece-kind on an open line, along which it goes on with $Next."))

;; The pieces

(Merit pieceActivity (AnyTurn)
  (Play $Move (IsNotCheck IsNotRecapture))
  (InstVar $Target IkMan (IsHit IsQRBN (WorthMoreThan (MoverOf $Move))))
  (Test (= (AtStart (Count $Target IsEnPrise)) 0))
  (Unless (InstVar $Parry IkMove (IsSafe (Or (Victim (MoverOf $Move)) (To (Between (MoverOf $Move) $Target))))))
  (Unless (InstVar $Stand IkMove (IsSafe (Mover $Target)))
          (After $Stand)
          (Test (>= (Advance $Target) (AtStart (Advance $Target)))))
  (Play $Reply ((Mover $Target) IsNotCapture))
  (Test (< (Advance $Target) (AtStart (Advance $Target))))
  (Loses (Advance $Target))
  (Say "$Move attacks $Target and drives it back."))

(Fault pieceActivity
  (InstVar $Piece IkMan (IsOurs IsQRBN))
  (Play $Move (IsNotCapture (Mover $Piece)))
  (Play $Reply (IsNotCapture (Then (Attacks $Piece))))
  (Where $Piece (IsEnPrise))
  (Play $Flight ((Mover $Piece) IsNotCapture))
  (Test (<= (Advance $Piece) (+ (AtStart (Advance $Piece)) 1)))
  (Where $Flight ((To (Not IsInTheirHalf))))
  (Say "$Move loses time: $Reply attacks the $Piece-kind, and it goes back with $Flight."))

(Fault pieceActivity
  (InstVar $Piece IkMan (IsOurs IsQRBN))
  (Play $Move (IsNotCapture (Mover $Piece)))
  (Play $Reply (IsNotCapture))
  (Play $Return ((Mover $Piece) IsNotCapture (To (OriginOf $Move))))
  (Say "$Move loses time: after $Reply the $Piece-kind goes back with $Return."))

(Merit pin (AnyTurn)
  (Test (< Loss 25))
  (Play $Move (IsSafe IsNotRecapture))
  (InstVar $Pinner IkMan ((MoverOf $Move) IsSlider))
  (InstVar $Pinned IkMan (IsTheirs IsQRBN (AttackedBy $Pinner) (Not (Attacks $Pinner))))
  (InstVar $Behind IkMan (IsShielded (WorthMoreThan $Pinner)))
  (Lasting (Where $Pinned ((AttackedBy $Pinner))) (Where $Behind ((StandsBehind $Pinned $Pinner))))
  (Say "$Move pins $Pinned to $Behind."))

(Merit pin
  (Test (> Loss 4))
  (InstVar $Pinner IkMan (IsTheirs IsSlider))
  (InstVar $Pinned IkMan (IsOurs IsQRBN (AttackedBy $Pinner) (Not (Attacks $Pinner))))
  (InstVar $Behind IkMan (IsOurs (Or IsKing IsQueen) (StandsBehind $Pinned $Pinner) (WorthMoreThan $Pinner)))
  (Test (> (Count IsTheirs (Attacks $Pinned)) 1))
  (Play $Move (IsQuiet (Or (Mover $Behind) (To (Between $Pinned $Behind)))))
  (Unless (Where $Behind ((StandsBehind $Pinned $Pinner))))
  (Say "$Move frees $Pinned from the pin by $Pinner."))

(Merit material
  (Test (> Loss 4))
  (Test (< Loss 18))
  (InstVar $Man IkMan (IsOurs IsNotKing (AttackedBy IsTheirs)))
  (InstVar $Guard IkMan (IsOurs (Not $Man) (Not (Defends $Man))))
  (Play $Move (IsQuiet (Mover $Guard) (Then (Defends $Man))))
  (Lasting (Where $Man ()))
  (Test (> (AtEnd Balance) (AtOtherEnd Balance)))
  (Say "$Move defends $Man."))

(Fault development
  (Test (< MoveNumber 14))
  (Test (< Loss 25))
  (Test (> (Count IsUndeveloped) 1))
  (Play $Move (IsQuiet (Mover IsPawn (Or FileA FileB FileF FileG FileH))))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Test (> (AtEnd (Count IsUndeveloped)) (AtOtherEnd (Count IsUndeveloped))))
  (Say "$Move spends time on a wing pawn while pieces are still at home."))

(Fault development (LastResort)
  (Test (< MoveNumber 11))
  (Test (> (Count IsUndeveloped) 1))
  (Play $Move (IsQuiet (Mover IsPawn (Not OurRank2))))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Test (> (AtEnd (Count IsUndeveloped)) (AtOtherEnd (Count IsUndeveloped))))
  (Say "$Move moves a pawn a second time while pieces are still at home."))

(Fault pieceActivity
  (Test (< Loss 20))
  (InstVar $Bishop IkMan (IsOurs IsBishop (Or OurRank1 OurRank2 OurRank3)))
  (Play $Move (IsQuiet (Mover (Not $Bishop)) (To (CoveredBy $Bishop))))
  (Test (<= (+ (Mobility $Bishop) 3) (AtStart (Mobility $Bishop))))
  (Loses (Mobility $Bishop) 2)
  (Test (< (AtEnd (Mobility $Bishop)) 3))
  (Say "$Move shuts in $Bishop."))

(Merit centre
  (Test (< Loss 15))
  (Play $Move ((Mover IsQRBN IsNotCentre) (To IsCentre) IsQuiet))
  (Either (Test (< Loss 5)) (Where $Move ((Mover IsNotRook))))
  (InstVar $Piece IkMan ((MoverOf $Move)))
  (Lasting (Where $Piece (IsCentre)))
  (Say "$Move centralises the $Piece-kind."))

(Merit space (AnyTurn)
  (Test (< Loss 15))
  (Test (> (Count IsPawn) 8))
  (Play $Move ((Mover IsPawn IsNotPassed) IsQuiet (To IsInTheirHalf)))
  (InstVar $Pawn IkMan ((MoverOf $Move)))
  (Unless (InstVar $Target IkMan (IsHit IsQRBN)))
  (Gains (Advance $Pawn))
  (Say "$Move gains space with the pawn on the $Pawn-file."))

(Fault pieceActivity
  (Test (< Loss 20))
  (InstVar $Piece IkMan (IsOurs IsQRBN IsNotRook))
  (Play $Move (IsQuiet (Mover $Piece)))
  (Either (Where $Piece (IsOnEdge)) (Test (< (Advance $Piece) (AtStart (Advance $Piece)))))
  (Test (<= (+ (Mobility $Piece) 2) (AtStart (Mobility $Piece))))
  (Loses (Mobility $Piece) 2)
  (Test (< (AtEnd (Mobility $Piece)) 5))
  (Say "$Move takes the $Piece-kind to a square where it has less scope."))

(Merit pieceActivity (LastResort)
  (Test (< Loss 20))
  (InstVar $Piece IkMan (IsOurs IsQRBN))
  (Play $Move (IsQuiet (Mover $Piece)))
  (Test (>= (Mobility $Piece) (+ (AtStart (Mobility $Piece)) 3)))
  (Gains (Mobility $Piece) 3)
  (Say "$Move gives the $Piece-kind more scope."))

(Merit centre
  (Test (< Loss 20))
  (InstVar $Pawn IkMan (IsTheirs IsPawn IsCentre))
  (Play $Move ((Mover IsPawn IsNotCentre) (Victim $Pawn) IsNotRecapture))
  (Loses (Count IsTheirs IsPawn IsCentre))
  (Say "$Move takes $Pawn out of the centre."))

(Fault centre
  (InstVar $Pawn IkMan (IsOurs IsPawn IsCentre))
  (Play $Move ((Mover $Pawn) IsCapture IsNotRecapture (To IsNotCentre)))
  (Play $Reply (IsQuiet (Mover IsPawn) (To IsCentre)))
  (Loses (Count IsOurs IsPawn IsCentre))
  (Say "$Move gives up the centre, and $Reply takes it over."))

(Merit pieceActivity (LastResort)
  (Test (< Loss 20))
  (InstVar $Piece IkMan (IsOurs (Or IsBishop IsRook)))
  (Play $Move (IsNotEvasion (Mover IsPawn) (From (CoveredBy $Piece))))
  (Test (>= (Mobility $Piece) (+ (AtStart (Mobility $Piece)) 3)))
  (Gains (Mobility $Piece) 3)
  (Say "$Move opens a line for $Piece."))

(Merit centre (LastResort)
  (Test (< Loss 10))
  (Test (> (Count IsQRBN) 5))
  (Play $Move (IsQuiet (Mover IsNotKing)))
  (InstVar $Square IkSquare (IsCentre (CoveredBy (MoverOf $Move))))
  (Test (> CentralControl (AtStart CentralControl)))
  (Gains (Count IsOurs (Covers $Square)))
  (Gains CentralControl)
  (Say "$Move adds to $Us's hold on $Square, in the centre."))

(Merit simplification
  (Either (Test (< Loss 10)) (Exists (InstVar $Queen IkMove (IsPlayed (Victim IsQueen)))))
  (InstVar $Theirs IkMan (IsTheirs IsQRBN))
  (Play $Move (IsTrade (Victim $Theirs)))
  (Play $Take (IsEvenRecapture))
  (Either (Lasting (Unless (Where $Theirs ()))) (Loses (Count IsQRBN) 2))
  (Say "$Move trades off $Theirs."))

(Fault simplification (LastResort)
  (Test (< Loss 25))
  (InstVar $Mine IkMan (IsOurs IsQRBN))
  (InstVar $Theirs IkMan (IsTheirs IsQRBN))
  (Play $Move (IsTrade (Mover $Mine) (Victim $Theirs)))
  (Play $Take (IsEvenRecapture))
  (Lasting (Unless (Where $Mine ())))
  (Say "$Move trades $Mine, which $Us does better to keep, for $Theirs."))

(Fault simplification (LastResort)
  (Test (< Loss 15))
  (InstVar $Mine IkMan (IsOurs IsPawn))
  (InstVar $Theirs IkMan (IsTheirs IsPawn))
  (Play $Move ((Mover $Mine) (Victim $Theirs) IsNotRecapture))
  (Play $Take (IsRecapture))
  (Lasting (Unless (Where $Theirs ())))
  (Say "$Move releases the tension between the pawns, and lets $Them take back with $Take."))

(Merit simplification (AnyTurn) (LastResort)
  (Test (< Loss 10))
  (InstVar $Theirs IkMan (IsTheirs IsQRBN))
  (Play $Move (IsTrade (Victim $Theirs)))
  (Play $Take (IsEvenRecapture))
  (Lasting (Unless (Where $Theirs ())))
  (Say "$Move trades off $Theirs."))

(Merit simplification (LastResort)
  (Test (< Loss 5))
  (Test (> Score -600))
  (InstVar $Mine IkMan (IsOurs IsQRBN))
  (Play $Move ((Mover $Mine) IsQuiet IsSafe))
  (InstVar $Theirs IkMan (IsTheirs IsQRBN (WorthAs $Mine) (AttackedBy $Mine) (Attacks $Mine)))
  (Say "$Move offers to trade the $Mine-kind for $Theirs."))

;; What the two lines differ in at their ends, whichever moves bring it about

(Fault passedPawn
  (InstVar $Pawn IkMan (IsTheirs IsPawn))
  (Play $Move ())
  (Either (Gains (Advance $Pawn)) (Lasting (Where $Pawn (IsNotPawn))))
  (Lasting (Either (Where $Pawn ((Or IsNotPawn (And IsPassed OurRank2))))
                   (Exists (Where $Pawn (IsPassed OurRank3)) (Test (< (Count IsQRBN) 5)))))
  (Say "$Move lets $Pawn run toward promotion."))

(Merit passedPawn
  (Test (> Loss 4))
  (InstVar $Pawn IkMan (IsOurs IsPassed))
  (Play $Move ())
  (Either (Gains (Advance $Pawn) 2) (Lasting (Where $Pawn (IsNotPawn))))
  (Lasting (Where $Pawn ((Or IsNotPawn OurRank7))))
  (Say "$Move lets $Pawn run toward promotion."))

(Fault kingActivity (LastResort)
  (Test (< (+ (Count IsTheirs IsQRBN) (Count IsQueen)) 3))
  (InstVar $King IkMan (IsTheirs IsKing))
  (Play $Move ())
  (Gains (+ (Advance $King) (Centrality $King)) 3)
  (Say "$Move lets $King become active."))

;; Small points, for want of any other

(Fault pieceActivity (LastResort)
  (InstVar $Knight IkMan (IsOurs IsKnight))
  (Play $Move (IsQuiet (Mover $Knight) (To (Or FileA FileH))))
  (Lasting (Where $Knight ((Or FileA FileH))))
  (Say "$Move puts the knight on the edge of the board."))

(Fault kingActivity (LastResort)
  (Test (= (Count IsQRBN) 0))
  (InstVar $King IkMan (IsTheirs IsKing))
  (Play $Move ())
  (Gains (Advance $King))
  (Test (> (AtEnd (Advance $King)) 4))
  (Say "$Move lets $King in among the pawns."))

(Merit pawnBreak (AnyTurn) (LastResort)
  (Test (< (Count IsQRBN) 3))
  (Play $Move ((Mover IsPawn) IsQuiet))
  (InstVar $Pawn IkMan (IsTheirs IsPawn (AttackedBy (MoverOf $Move))))
  (Lasting (Unless (Where $Pawn ())))
  (Say "$Move is the pawn break against $Pawn."))
