@echo off
rem Starts LagLab with the JVM flags in laglab.args. LAGLAB_JAVA_OPTS adds to them or overrides them.
setlocal

set "jar=%~dp0..\lib\laglab.jar"
if not exist "%jar%" set "jar=%~dp0..\proxy\target\laglab.jar"
if not exist "%jar%" goto unbuilt

set "java=java.exe"
if not defined JAVA_HOME goto search
set "java=%JAVA_HOME:"=%\bin\java.exe"
if exist "%java%" goto run
goto nojava

:search
where /q java.exe
if errorlevel 1 goto nojava

:run
"%java%" "@%~dp0laglab.args" %LAGLAB_JAVA_OPTS% -jar "%jar%" %*
exit /b %errorlevel%

:unbuilt
>&2 echo laglab: not built yet; run "mvn -DskipTests package" in "%~dp0.."
exit /b 1

:nojava
>&2 echo laglab: cannot find "%java%"; install a JDK ^(17 or later^) or correct JAVA_HOME
exit /b 1
