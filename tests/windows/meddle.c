// Does to Cabinet what Windows and its other programs do.
#include <stdio.h>
#include <string.h>
#include <windows.h>

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "log-off") == 0) {
        HWND window = FindWindowW(L"CabinetSession", NULL);
        return !window || !PostMessageW(window, WM_ENDSESSION, TRUE, ENDSESSION_LOGOFF);
    }
    // As a virus scanner does, it holds a file open and shares it with nobody.
    if (count == 3 && strcmp(arguments[1], "hold") == 0) {
        HANDLE file = CreateFileA(arguments[2], GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
        puts(file == INVALID_HANDLE_VALUE ? "failed" : "held");
        fflush(stdout);
        Sleep(1500);
        return 0;
    }
    // As a double click does, it starts a program with no console and no streams.
    if (count == 3 && strcmp(arguments[1], "open") == 0) {
        STARTUPINFOA startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
        PROCESS_INFORMATION process;
        DWORD status = 1;
        FreeConsole();
        if (CreateProcessA(NULL, arguments[2], NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) {
            WaitForSingleObject(process.hProcess, INFINITE);
            GetExitCodeProcess(process.hProcess, &status);
        }
        return status;
    }
    return 2;
}
