STEPS    = encode decode exam
PACKAGES = python3

# The host alone, so that a laptop with a container engine grades as the server does.
run = --engine host --timeout 2

encode.title       = Writing numerals
encode.description = Run encode.py on the cases in checks/encode
encode.points      = 8
encode.starts_from = encode.py
encode.evaluate    = grade-env grade python-output $(run) --question checks/encode \
                     --input answer=encode.py
encode.try         = grade-env test python-output $(run) --input answer=encode.py \
                     --input testinput=-

decode.title       = Reading numerals
decode.description = Run decode.py on the cases in checks/decode
decode.points      = 8
decode.starts_from = decode.py
decode.evaluate    = grade-env grade python-regex $(run) --question checks/decode \
                     --input answer=decode.py
decode.try         = grade-env test python-regex $(run) --input answer=decode.py \
                     --input testinput=-

exam.title         = Numbers that you have not seen
exam.description   = Run encode.py on more numbers
exam.points        = 4
exam.starts_from   = encode.py
exam.evaluate      = grade-env grade python-output $(run) --question hidden/exam \
                     --input answer=encode.py

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
