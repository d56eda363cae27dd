; The installer for Windows. bundle.py gives it TREE, REMOVALS, VERSION and OUTPUT.
; It installs for one user, and so needs no administrator.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user

!define CLASSES "Software\Classes"
!define JSON_VERB "${CLASSES}\SystemFileAssociations\.json\shell\Fray"
!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Fray"
!define OPEN '"$INSTDIR\bin\fray.exe" "%1"'
; Windows goes by the last ending alone, which is .json. This query picks out Fray's files by their whole names.
!define FRAY_FILES 'System.FileName:~>".fray.json" OR System.FileName:~>".replay.json"'
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

Name "Fray"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Fray"
InstallDirRegKey HKCU "${UNINSTALL}" "InstallLocation"

!include MUI2.nsh
!define MUI_ICON "${TREE}\fray.ico"
!define MUI_UNICON "${TREE}\fray.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\bin\fray.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

Section "Files"
  ; An earlier version's libraries must not stay among the new ones.
  IfFileExists "$INSTDIR\uninstall-fray.exe" 0 +2
    ExecWait '"$INSTDIR\uninstall-fray.exe" /S _?=$INSTDIR'
  SetOutPath "$INSTDIR"
  File /r "${TREE}\*"
  WriteUninstaller "$INSTDIR\uninstall-fray.exe"

  WriteRegStr HKCU "${UNINSTALL}" "DisplayName" "Fray"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" "DisplayIcon" "$INSTDIR\fray.ico"
  WriteRegStr HKCU "${UNINSTALL}" "InstallLocation" "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" "UninstallString" '"$INSTDIR\uninstall-fray.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" "NoModify" 1
  WriteRegDWORD HKCU "${UNINSTALL}" "NoRepair" 1

  ; A shortcut starts in this folder, and so a file chooser does.
  SetOutPath "$DOCUMENTS"
  CreateShortcut "$SMPROGRAMS\Fray.lnk" "$INSTDIR\bin\fray.exe" "" "$INSTDIR\fray.ico"
SectionEnd

Section "Associations"
  ; Fray joins the Open With list of JSON files. It becomes the default only for packs and replays.
  WriteRegStr HKCU "${CLASSES}\Fray.Document\DefaultIcon" "" "$INSTDIR\fray.ico"
  WriteRegStr HKCU "${CLASSES}\Fray.Document\shell\open" "FriendlyAppName" "Fray"
  WriteRegStr HKCU "${CLASSES}\Fray.Document\shell\open\command" "" '${OPEN}'
  WriteRegStr HKCU "${CLASSES}\.json\OpenWithProgids" "Fray.Document" ""

  WriteRegStr HKCU "${JSON_VERB}" "MUIVerb" "Fray"
  WriteRegStr HKCU "${JSON_VERB}" "Icon" "$INSTDIR\fray.ico"
  WriteRegStr HKCU "${JSON_VERB}" "AppliesTo" '${FRAY_FILES}'
  WriteRegStr HKCU "${JSON_VERB}" "DefaultAppliesTo" '${FRAY_FILES}'
  WriteRegStr HKCU "${JSON_VERB}\command" "" '${OPEN}'
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd

Section "Uninstall"
  !include "${REMOVALS}"
  Delete "$INSTDIR\uninstall-fray.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Fray.lnk"

  DeleteRegKey HKCU "${UNINSTALL}"
  DeleteRegKey HKCU "${CLASSES}\Fray.Document"
  DeleteRegKey HKCU "${JSON_VERB}"
  DeleteRegValue HKCU "${CLASSES}\.json\OpenWithProgids" "Fray.Document"
  System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
