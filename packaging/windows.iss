; Inno Setup's recipe for an installer of dist\lexapp, which bundle.py makes. Untested.
[Setup]
AppName=lexapp
AppVersion=0.2.0
DefaultDirName={autopf}\lexapp
PrivilegesRequired=lowest
ChangesAssociations=yes
OutputDir=..\dist
OutputBaseFilename=lexapp-setup

[Files]
Source: "..\dist\lexapp\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\lexapp"; Filename: "{app}\lexapp.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.lexproject"; ValueType: string; ValueData: "lexapp.project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\lexapp.project"; ValueType: string; ValueData: "lexapp project"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\lexapp.project\DefaultIcon"; ValueType: string; ValueData: "{app}\lexapp.exe,0"
Root: HKA; Subkey: "Software\Classes\lexapp.project\shell\open\command"; ValueType: string; ValueData: """{app}\lexapp.exe"" ""%1"""
