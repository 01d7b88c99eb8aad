;; Writes the text that each message of `compile' jumps to.  -*- lexical-binding: t -*-
(require 'compile)
(setq compilation-skip-threshold 0
      compilation-skip-to-next-location nil)
(let ((source (current-buffer))
      (output (compile compile-command))
      (places ""))
  (while compilation-in-progress
    (accept-process-output nil 0.1))
  (while (ignore-errors (with-current-buffer output (next-error)) t)
    (with-current-buffer source
      (setq places (format "%s%s:%d:%s\n" places (buffer-name) (line-number-at-pos)
                           (buffer-substring (point) (line-end-position))))))
  (write-region places nil "places"))
