; The part of ChessLisp that is written in ChessLisp.

(define nil '())
(define t #t)
(define white 'white)
(define black 'black)
(define first car)
(define rest cdr)
(define eq? equal?)
(define mod modulo)
(define quotient /)

(define (cadr items) (car (cdr items)))
(define second cadr)
(define (third items) (nth 2 items))
(define (zero? n) (= n 0))
(define (even? n) (= (modulo n 2) 0))
(define (odd? n) (= (modulo n 2) 1))
(define (newline) (display "\n"))

(define (fold f total items)
  (if (null? items) total (fold f (f total (car items)) (cdr items))))

(define (map f items . more)
  (if (null? more)
      (reverse (fold (lambda (done item) (cons (f item) done)) '() items))
      (map (lambda (row) (apply f row)) (apply zip items more))))

(define (filter keep? items)
  (reverse (fold (lambda (kept item) (if (keep? item) (cons item kept) kept)) '() items)))

(define (for-each f items)
  (fold (lambda (done item) (f item) done) (begin) items))

(define (any test items)
  (if (null? items) #f (or (test (car items)) (any test (cdr items)))))

(define (every test items)
  (not (any (lambda (item) (not (test item))) items)))

(define (assoc key rows)
  (any (lambda (row) (and (equal? key (car row)) row)) rows))

; A merge sort, so items that compare equal keep their order.
(define (sort items before?)
  (define (merge left right done)
    (cond ((or (null? left) (null? right)) (append (reverse done) left right))
          ((before? (car right) (car left)) (merge left (cdr right) (cons (car right) done)))
          (else (merge (cdr left) right (cons (car left) done)))))
  (let ((half (/ (length items) 2)))
    (if (= half 0) items (merge (sort (take half items) before?) (sort (drop half items) before?) '()))))
