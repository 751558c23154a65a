STEPS    = counting reports secret
PACKAGES = default-jdk-headless junit4

counting.title       = Counting words
counting.description = Count the words of a text and rank them
counting.points      = 10
counting.starts_from = WordCounter.java
counting.consumes    = support/Words.java
counting.evaluate    = grade-junit checks/CountingGrader.java

reports.title        = Reading and writing files
reports.description  = Turn a text file into a report
reports.points       = 6
reports.extra        = 2
reports.starts_from  = WordCounter.java WordReport.java
reports.consumes     = support/Words.java support/harbor.txt
reports.evaluate     = grade-junit checks/ReportGrader.java

secret.title         = Texts that you have not seen
secret.points        = 4
secret.starts_from   = WordCounter.java
secret.consumes      = support/Words.java
secret.evaluate      = grade-junit hidden/Grader.java

counting.timeout     = 20
reports.timeout      = 20
secret.timeout       = 20

include $(or $(wildcard ../../mk/lab.mk),$(shell grade-config --mk))
